"""Markers' links, and the sections that they are limited to."""

import json
from urllib.parse import urlsplit

import pytest

from autograde.pages.references import reference
from autograde.record.links import link_with
from autograde.review.address import PublicAddress
from autograde.review.refusals import BadRequest, Forbidden
from autograde.support.errors import CannotRun
from tests.courses import rsq_here, save
from tests.review.marker import MEANING, Marker, everything_stored, in_nbgrader, invite, serving
from tests.review.test_server import request, sent, token_of

URL = "https://marking.example/stats/"


@pytest.fixture
def kim(sectioned, marker):
    """She marks Lab B, through the same server as `marker`."""
    token = token_of(urlsplit(invite(sectioned, "Kim", URL, "lab b")))
    return Marker(marker.session, marker.name, link_with(marker.session.book.gradebook, token))


def test_a_link_outlasts_the_server_until_it_is_replaced_or_withdrawn(course):
    def status(link):
        return request(address, f"/stats/{token_of(link)}/api/overview", sent())[0]

    first = urlsplit(invite(course, "Kim", URL))
    assert first.geturl().startswith(f"{URL}?token=")
    assert token_of(first) not in "".join(everything_stored(course))
    for _ in range(2):
        with serving(course, URL) as printed:
            address = urlsplit(printed)
            assert status(first) == 200
    with serving(course, URL) as printed:
        address, second = urlsplit(printed), urlsplit(invite(course, "KIM", URL))
        assert (status(first), status(second)) == (403, 200)
        page = request(address, f"/?{second.query}")[1]
        assert token_of(second) in page and token_of(address) not in page
        assert "KIM: the whole class" in rsq_here(course, "markers")
        rsq_here(course, "markers", "--withdraw", "kim")
        assert status(second) == 403
    assert "Nobody called" in rsq_here(course, "markers", "--withdraw", "kim", status=1)


def test_only_the_published_host_and_origin_are_let_in(course):
    with serving(course, URL) as printed:
        address = urlsplit(printed)
        for host, origin, status in [
            ("marking.example", "https://marking.example", 200),
            (address.netloc, "https://marking.example", 200),  # from a proxy that rewrites it
            ("marking.example", "http://marking.example", 403),
            ("marking.example", "https://marking.example:8443", 403),
            ("marking.example", "https://other.example", 403),
            ("other.example", "https://marking.example", 403),
        ]:
            for start in ("", "/stats"):
                path = f"{start}/{token_of(address)}/api/overview"
                assert request(address, path, sent(), Host=host, Origin=origin)[0] == status


@pytest.mark.parametrize(
    ("given", "link"),
    [
        ("https://Hub.Example:443/services/marking", "https://hub.example/services/marking/"),
        ("https://bücher.example:8443/a b/", "https://xn--bcher-kva.example:8443/a%20b/"),
        ("http://localhost:8765", "http://localhost:8765/"),
    ],
)
def test_an_address_is_spelled_as_a_browser_spells_it(given, link):
    assert PublicAddress.of(given).link("t") == f"{link}?token=t"


@pytest.mark.parametrize(
    "url", ["", "hub.example", "http://hub.example", "https://h:x", "https://h/?a", "https://a@h"]
)
def test_an_unsafe_or_unclear_address_is_refused(url):
    with pytest.raises(CannotRun, match="--url"):
        PublicAddress.of(url)


def test_an_unknown_section_makes_no_link(sectioned):
    asked = ("markers", "--invite", "Kim", "--url", URL, "--section", "Lab C")
    assert "It has 'Lab A', 'Lab B'." in rsq_here(sectioned, *asked, status=1)
    assert rsq_here(sectioned, "markers").startswith("0 links.")


def test_nothing_of_another_section_is_sent(kim, marker):
    marker.give("cat", points=0, note="Not so.")
    marker.visit("here", "ada")
    views = [kim.ask(action, question=MEANING) for action in ("list", "summary", "class")]
    views += [kim.visit(to) for to in ("unmarked", "following", "previous")]
    assert kim.groups() == [["bob"], ["dan"]]
    for hidden in ('"ada"', '"cat"', '"fay"', '"eve"', "is not the share", "Not so."):
        assert hidden not in json.dumps(views)
    overview = kim.ask("overview")
    assert (overview["held"], overview["questions"][0]["total"]) == (0, 2)


def test_nothing_of_another_section_can_be_opened_or_changed(sectioned, kim, marker):
    marker.give("cat", points=1)
    ada, bob, [[hold]] = marker.look("ada"), marker.look("bob"), marker.holds()
    before = everything_stored(sectioned)
    for attempt in (
        lambda: kim.look("ada"),
        lambda: kim.visit("here", "ada"),
        lambda: kim.save(bob, ada, points=2),
        lambda: kim.settle("give-zero", hold),
        lambda: kim.ask("reopen", student="fay", version=""),
        lambda: kim.ask("class", section="Lab A"),
        lambda: kim.ask("save-rubric", question=MEANING, rubric=ada["rubric"]["version"], items=[]),
    ):
        with pytest.raises(Forbidden):
            attempt()
    with pytest.raises(BadRequest, match="in your sections"):
        kim.ask("reference", text=reference("hw", "ada", ("hw", "meaning")))
    assert kim.undo() == "There is nothing to undo."  # although her page claims to be Ann's
    assert everything_stored(sectioned) == before


def test_a_mark_has_the_links_name_and_stays_in_its_section(sectioned, kim, marker):
    assert marker.visit("here", "ada")["progress"]["left"] == 5
    kim.mark(kim.visit("here", "bob"), points=2)  # ada wrote the same
    assert (marker.look("bob")["by"], in_nbgrader(sectioned, "ada")[0]) == ("Kim", None)
    assert marker.visit("here", "cat")["progress"]["left"] == 4


def test_a_link_follows_the_roster(sectioned, kim):
    assert kim.groups() == [["bob"], ["dan"]]
    roster = save(sectioned / "new.csv", "username,Section\nbob,Lab A\ncat,Lab B\ndan,Lab B")
    rsq_here(sectioned, "markers", "--roster", roster)
    assert kim.groups() == [["cat"], ["dan"]]


def test_undo_does_not_reach_a_student_who_has_left_the_section(sectioned, kim):
    kim.give("bob", points=2)
    roster = save(sectioned / "new.csv", "username,Section\nbob,Lab A\ndan,Lab B")
    rsq_here(sectioned, "markers", "--roster", roster)
    with pytest.raises(BadRequest, match="no longer in your sections"):
        kim.undo()
    assert in_nbgrader(sectioned, "bob")[0] == 2


def test_a_rubric_edit_reaches_those_whom_a_filter_hides(sectioned, marker):
    marker.give("bob", items=["2"])
    version = marker.ask("rubric", question=MEANING)["version"]
    items = [{"id": "2", "points": 0.5, "text": "Half"}]
    marker.ask("save-rubric", question=MEANING, rubric=version, items=items, section="Lab A")
    assert in_nbgrader(sectioned, "bob")[0] == 0.5
