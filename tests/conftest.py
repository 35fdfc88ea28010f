import signal

# A shell starts a background job with Ctrl-C ignored, which servers under test would inherit.
signal.signal(signal.SIGINT, signal.default_int_handler)
