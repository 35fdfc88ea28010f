"""How simulated students answer ps2_r_squared, and the points that each attempt deserves."""

from autograde.simulate import Attempt, setting
from rsq_helpers.personal import Options, Personal


def attempts(my: Personal) -> dict[str, list[Attempt]]:
    return {
        "student_id": [Attempt(f'student_id = "{my.student_id}"')],
        "answer_parcels": parcels(my),
        "answer_units": units(my),
        "answer_sentence": sentence(my),
        "answer_rents": rents(my),
        "answer_kiosk": kiosk(my),
        "answer_figure": FIGURES,
        "answer_decomposition": decomposition(my),
        "answer_three_sums": THREE_SUMS,
        "answer_score": SCORES,
        "why_positive": written("why_positive", WHY_POSITIVE),
        "answer_routes": routes(my),
        "equal_r2": written("equal_r2", EQUAL_R2),
        "answer_flaws": flaws(my),
        "critique": written("critique", critiques(my.towns)),
    }


def letters(options: Options, *words: str) -> str:
    return " ".join(map(options.letter_of, words))


def written(name: str, texts: list[str]) -> list[Attempt]:
    return [Attempt(f'{name} = r"""\n{text}\n"""') for text in texts]


def parcels(my: Personal) -> list[Attempt]:
    total, left = my.parcels
    ssr = ("mass_sst - mass_sse", 1)
    return [
        setting(mass_ssr=ssr, mass_r2=("mass_ssr / mass_sst", 2)),
        setting(mass_ssr=(total - left, 1), mass_r2=(f"{1 - left / total:.2f}", 2)),
        setting(
            mass_ssr=(f"np.int64({total}) - {left}", 1),
            mass_r2=(f"np.float32(1 - {left} / {total})", 2),
        ),
        setting(mass_ssr=ssr, mass_r2=("mass_sse / mass_sst", 0)),
        setting(mass_ssr=ssr, mass_r2=("100 * mass_ssr / mass_sst", 1)),
        setting(mass_ssr=ssr, mass_r2=("mass_ssr / mass_sse", 0)),
        setting(mass_ssr=ssr, mass_r2=("(1 - mass_sse) / mass_sst", 0)),
        setting(mass_ssr=ssr, mass_r2=("(mass_ssr / mass_sst) ** 2", 0)),
        setting(mass_ssr=ssr, mass_r2=("np.sqrt(mass_ssr / mass_sst)", 0)),
        setting(mass_ssr=("mass_sst + mass_sse", 0), mass_r2=("1 - mass_sse / mass_sst", 2)),
        setting(mass_ssr=(total - left - 10, 0), mass_r2=("mass_ssr / mass_sst", 2)),
        setting(mass_ssr=("mass_sse", 0), mass_r2=("mass_ssr / mass_sst", 2)),
    ]


def units(my: Personal) -> list[Attempt]:
    right = letters(my.units, "kg²", "no unit")
    return [
        setting(units=(repr(right), 1)),
        setting(units=(repr(right.lower().replace(" ", ", ")), 1)),
        setting(units=(right.split(), 1)),
        setting(units=(repr(letters(my.units, "kg", "no unit")), 0.5)),
        setting(units=(repr(letters(my.units, "kg²", "kg²")), 0.5)),
        setting(units=(repr(letters(my.units, "litres²", "kg per litre")), 0)),
    ]


def sentence(my: Personal) -> list[Attempt]:
    def built(*words: str) -> str:
        return " ".join(map(letters, my.sentence_pieces, words))

    right = built("weighed", "accounts", "in mass")
    return [
        setting(sentence=(repr(right), 3)),
        setting(sentence=(repr(right.lower().replace(" ", "")), 3)),
        setting(sentence=(tuple(right.split()), 3)),
        setting(sentence=(repr(built("any parcels", "accounts", "in mass")), 2)),
        setting(sentence=(repr(built("weighed", "cause", "in mass")), 2)),
        setting(sentence=(repr(built("weighed", "residuals", "in volume")), 1)),
        setting(sentence=(repr(built("weighed", "correctly", "individual")), 1)),
        setting(sentence=(repr(built("tomorrow", "correctly", "total mass")), 0)),
    ]


def rents(my: Personal) -> list[Attempt]:
    fitted, total = my.rents
    return [
        setting(residual_share=("1 - rent_ssr / rent_sst", 2)),
        setting("rent_sse = rent_sst - rent_ssr", residual_share=("rent_sse / rent_sst", 2)),
        setting(residual_share=(f"{(total - fitted) / total:.2f}", 2)),
        setting(residual_share=("rent_ssr / rent_sst", 0)),
        setting(residual_share=("rent_sst - rent_ssr", 1)),
        setting(residual_share=("100 * (1 - rent_ssr / rent_sst)", 1)),
        setting(residual_share=("(rent_sst - rent_ssr) / rent_ssr", 0)),
    ]


def kiosk(my: Personal) -> list[Attempt]:
    _, y, y_hat, _ = my.kiosk
    total = sum((each - sum(y) / 5) ** 2 for each in y)
    left = sum((seen - fitted) ** 2 for seen, fitted in zip(y, y_hat, strict=True))
    sst, sse = ("np.sum((y - y.mean()) ** 2)", 1), ("np.sum((y - y_hat) ** 2)", 1)
    r2 = ("1 - sales_sse / sales_sst", 2)
    wrong_r2 = {
        "sales_sse / sales_sst": 0,
        "np.corrcoef(x, y)[0, 1]": 0,
        "100 * (1 - sales_sse / sales_sst)": 1,
        "1 - np.mean((y - y_hat) ** 2) / np.var(y, ddof=1)": 0,
        "1 - sales_sse / np.sum((y_hat - y_hat.mean()) ** 2)": 0,
        "1 - np.sum((y.reshape(-1, 1) - y_hat) ** 2) / sales_sst": 0,
        "1 - (sales_sse / 3) / (sales_sst / 4)": 0,
        "(sales_sst - sales_sse) / sales_sse": 0,
        "1 - np.sqrt(sales_sse / sales_sst)": 0,
        "(1 - sales_sse) / sales_sst": 0,
        "1 - round(sales_sse) / sales_sst": 1,
        "1 - np.sum((y - y_hat.round()) ** 2) / sales_sst": 1,
        "(1 - sales_sse / sales_sst) ** 2": 0,
        "1 - np.sum((y - x * (x @ y) / (x @ x)) ** 2) / sales_sst": 0,
    }
    return [
        setting(sales_sst=sst, sales_sse=sse, sales_r2=r2),
        setting(
            sales_sst=(f"{total:.0f}", 1),
            sales_sse=(f"{left:.1f}", 1),
            sales_r2=(f"{1 - left / total:.4f}", 2),
        ),
        setting(
            "e = y - y_hat",
            sales_sst=("len(y) * np.var(y)", 1),
            sales_sse=("e @ e", 1),
            sales_r2=("round((sales_sst - sales_sse) / sales_sst, 4)", 2),
        ),
        # One wrong sum, carried through by the right method.
        setting(sales_sst=("np.sum(y**2)", 0), sales_sse=sse, sales_r2=r2),
        setting(sales_sst=("np.var(y)", 0), sales_sse=sse, sales_r2=r2),
        setting(sales_sst=("np.var(y, ddof=1)", 0), sales_sse=sse, sales_r2=r2),
        setting(sales_sst=sst, sales_sse=("np.mean((y - y_hat) ** 2)", 0), sales_r2=r2),
        setting(sales_sst=sst, sales_sse=("np.sum(y - y_hat) ** 2", 0), sales_r2=r2),
        setting(
            sales_sst=("np.sum(abs(y - y.mean()))", 0),
            sales_sse=("np.sum(abs(y - y_hat))", 0),
            sales_r2=r2,
        ),
        *(setting(sales_sst=sst, sales_sse=sse, sales_r2=wrong) for wrong in wrong_r2.items()),
    ]


LABELS = '\nplt.xlabel("Hours of sunshine")\nplt.ylabel("Ice creams sold")'
FIGURES = [
    Attempt(source, {"sales_plot": points})
    for source, points in [
        (f"plt.scatter(x, y)\nplt.plot(x, y_hat){LABELS}\nplt.show()", 2),
        (f'plt.plot(x, y_hat, "-", x, y, "o"){LABELS}', 2),
        (
            "fig, ax = plt.subplots()\nslope, intercept = np.polyfit(x, y, 1)\n"
            "ax.axline((0, intercept), slope=slope)\nax.scatter(x, y)\n"
            'ax.set(xlabel="sunshine (h)", ylabel="SALES")\nplt.show()',
            2,
        ),
        ("plt.scatter(x, y)\nplt.plot(x, y_hat)\nplt.show()", 1.5),
        (f"plt.scatter(x, y){LABELS}\nplt.show()", 1.5),
        ('plt.plot(x, y, "o-")\nplt.xlabel("x")\nplt.ylabel("y")\nplt.show()', 1),
        (f"plt.scatter(y, x)\nplt.plot(y_hat, x){LABELS}\nplt.show()", 0.5),
        (f"plt.scatter(x, y_hat)\nplt.plot(x, y_hat){LABELS}\nplt.show()", 0),
    ]
]


def decomposition(my: Personal) -> list[Attempt]:
    _, y, y_hat, y_eye = my.kiosk
    mean = sum(y) / 5
    typed_ssr = sum((fitted - mean) ** 2 for fitted in y_hat)
    cross = sum((eye - mean) * (seen - eye) for seen, eye in zip(y, y_eye, strict=True))
    sums = "total = np.sum((y - y.mean()) ** 2)\neye_sse = np.sum((y - y_eye) ** 2)\neye_ssr = "
    right = f"{sums}np.sum((y_eye - y.mean()) ** 2)"
    ssr, gap = ("np.sum((y_hat - y.mean()) ** 2)", 1), "total - (eye_ssr + eye_sse)"
    return [
        setting(right, sales_ssr=ssr, eye_gap=(gap, 2)),
        setting(sales_ssr=(f"{typed_ssr:.1f}", 1), eye_gap=(f"{2 * cross:.0f}", 2)),
        setting(
            sales_ssr=("sum((fitted - np.mean(y)) ** 2 for fitted in y_hat)", 1),
            eye_gap=("2 * (y_eye - y.mean()) @ (y - y_eye)", 2),
        ),
        setting(sales_ssr=ssr, eye_gap=(0, 0)),
        setting(right, sales_ssr=ssr, eye_gap=("eye_ssr + eye_sse - total", 1)),
        setting(f"{sums}np.sum((y_eye - y_eye.mean()) ** 2)", sales_ssr=ssr, eye_gap=(gap, 1)),
        setting(right, sales_ssr=("np.sum((y - y_hat) ** 2)", 0), eye_gap=(gap, 2)),
        setting(sales_ssr=("np.sum(y_hat**2)", 0), eye_gap=(0, 0)),
    ]


def defining(name: str, bodies: dict[str, float]) -> list[Attempt]:
    return [
        Attempt(f"def {name}(y, y_hat):\n    " + body.replace("\n", "\n    "), {name: points})
        for body, points in bodies.items()
    ]


SST, SSE = "np.sum((y - y.mean()) ** 2)", "np.sum((y - y_hat) ** 2)"
SSR = "np.sum((y_hat - y.mean()) ** 2)"
THREE_SUMS = defining(
    "three_sums",
    {
        f"return {SST}, {SSR}, {SSE}": 2,
        "gaps = np.array([y - y.mean(), y_hat - y.mean(), y - y_hat])\n"
        "return (gaps**2).sum(axis=1)": 2,
        "mean, sums = sum(y) / len(y), [0, 0, 0]\nfor seen, fitted in zip(y, y_hat):\n"
        "    sums[0] += (seen - mean) ** 2\n    sums[1] += (fitted - mean) ** 2\n"
        "    sums[2] += (seen - fitted) ** 2\nreturn sums": 2,
        f"return {SST}, {SST} - {SSE}, {SSE}": 1,
        f"return {SST}, np.sum((y_hat - y_hat.mean()) ** 2), {SSE}": 1,
        f"return {SST}, {SSE}, {SSR}": 1,
        "mean = y.mean()\ny -= mean\ny_hat -= mean\n"
        f"return np.sum(y**2), np.sum(y_hat**2), {SSE}": 1,
        f"return {SST} / len(y), {SSR} / len(y), {SSE} / len(y)": 0,
        f"print({SST}, {SSR}, {SSE})": 0,
        "return 26, 24.2, 1.8": 0,
        "import rsq_helpers as h\nreturn h.sst(y), h.ssr(y, y_hat), h.sse(y, y_hat)": 0,
    },
)
SCORES = defining(
    "score",
    {
        f"return 1 - {SSE} / {SST}": 2,
        "return float(1 - np.mean((y - y_hat) ** 2) / np.var(y))": 2,
        "mean = sum(y) / len(y)\nsst = sum((seen - mean) ** 2 for seen in y)\n"
        "sse = sum((seen - fitted) ** 2 for seen, fitted in zip(y, y_hat))\n"
        "return (sst - sse) / sst": 2,
        f"return {SSR} / {SST}": 1,
        "return np.corrcoef(y, y_hat)[0, 1] ** 2": 1,
        "return 1 - np.var(y - y_hat) / np.var(y)": 1,
        f"return 100 * (1 - {SSE} / {SST})": 1,
        f"return {SSE} / {SST}": 0,
        f"return 1 - {SSE} / np.var(y)": 0,
        f"return 1 - {SSE} / np.sum(y**2)": 0,
        f"return 1 - np.sum(y - y_hat) ** 2 / {SST}": 0,
        f"r2 = 1 - {SSE} / {SST}": 0,
        "return 0.75": 0,
        "from rsq_helpers import r_squared\nreturn r_squared(y, y_hat)": 0,
    },
)


def routes(my: Personal) -> list[Attempt]:
    n, sst_a, sse_a, _, sse_b = my.routes
    shares = ("[1 - sse_a / sst_a, 1 - sse_b / sst_b]", 1)
    sizes = ("[(sse_a / n) ** 0.5, (sse_b / n) ** 0.5]", 2)
    return [
        setting(route_r2=shares, route_sizes=sizes),
        setting(
            route_r2=([round(1 - sse_a / sst_a, 2)] * 2, 1),
            route_sizes=(f"{(sse_a / n) ** 0.5:.2f}, {(sse_b / n) ** 0.5:.2f}", 2),
        ),
        setting(
            "both = np.array([sse_a, sse_b])",
            route_r2=("1 - both / [sst_a, sst_b]", 1),
            route_sizes=("np.sqrt(both / n)", 2),
        ),
        setting(route_r2=("[sse_a / sst_a, sse_b / sst_b]", 0), route_sizes=sizes),
        setting(route_r2=shares, route_sizes=("[sse_a / n, sse_b / n]", 1)),
        setting(route_r2=shares, route_sizes=("np.sqrt([sse_b / n, sse_a / n])", 1)),
        setting(route_r2=shares, route_sizes=("np.sqrt([sse_a / (n - 2), sse_b / (n - 2)])", 1)),
        setting(route_r2=shares, route_sizes=("np.sqrt([sse_a, sse_b])", 0)),
        setting(route_r2=shares, route_sizes=("np.sqrt([sse_a, sse_b]) / n", 0)),
    ]


def flaws(my: Personal) -> list[Attempt]:
    def verdicts(*words: str) -> str:
        return letters(my.verdicts, *words)

    right = verdicts("count", "conditions", "sound", "promise", "curve")
    return [
        setting(flaws=(repr(right), 5)),
        setting(flaws=(repr(right.lower().replace(" ", ",")), 5)),
        setting(flaws=(right.split(), 5)),
        setting(flaws=(repr(verdicts("count", "conditions", "count", "promise", "curve")), 4)),
        setting(flaws=(repr(verdicts("count", "conditions", "sound", "promise", "sound")), 4)),
        setting(flaws=(repr(verdicts("sound", "residual", "sound", "promise", "curve")), 3)),
        setting(flaws=(repr(verdicts("count", "conditions", "promise", "sound", "cause")), 2)),
        setting(flaws=(repr(verdicts(*["sound"] * 5)), 1)),
    ]


WHY_POSITIVE = [
    "If SST = 0 then all the y values are the same, so there is no variation to explain. "
    "The formula divides by zero, so R² is undefined.",
    "If SST = 0 all the y values are the same and there is no variation to explain. "
    "The formula divides by zero so R2 is undefined.",
    "Every observation equals the mean. SSR/SST becomes 0/0, which has no value, so I would "
    "not report an R² at all.",
    "The points lie on a flat line: the outcome never changes. You cannot take a share of "
    "nothing (0/0), so R squared does not exist for such data.",
    "A constant outcome gives SST = 0. We would be dividing by 0. I'd say 'not defined'.",
    "Because you can't divide by zero.",
    "Because you cannot divide by zero.",
    "SST is a sum of squares and squares are always positive.",
    "When SST is 0 all the y are equal, so the line fits perfectly and R² = 1.",
    "All the outcomes are identical, so the model explains nothing and I would report R² = 0.",
    "If SST was negative then R² would be more than 1, which is impossible.",
    "SST = 0 means that all the x values are the same, so there is no slope and R² is undefined.",
]
EQUAL_R2 = [
    "No. R² only fixes SSE/SST. The typical residual is sqrt(SSE/n), which is larger for the "
    "fit with the larger SSE.",
    "No, R2 only fixes SSE/SST. The typical residual is sqrt(SSE/n) which is bigger for the "
    "fit with the bigger SSE.",
    "It does not follow, because R² is relative to how much the delays vary. SSE 5 out of SST 50 "
    "and SSE 50 out of SST 500 both give 0.9, with very different residuals.",
    "The bus routes show that it is wrong: equal R², but one has residuals several times as "
    "large. R² is a ratio to the total variation and has no unit.",
    "No. The same share of a bigger total is a bigger amount. Compare the root mean squared "
    "residuals, in minutes.",
    "No, because the SSEs are different.",
    "No because the SSEs are different",
    "Yes. R² measures how big the residuals are, so equal R² means equal residuals.",
    "Yes, both fits predict the same percentage of the trains correctly.",
    "It follows, since the number of trains is the same and so is R².",
    "No, correlation is not causation.",
    "We cannot tell without the slopes of the two lines.",
]


def critiques(percent: int) -> list[str]:
    sound = f"accounts for {percent}% of the variation in life expectancy"
    return [
        "R² cannot show cause. Wealthy towns have more gyms and cafés and also better health "
        f"care. In these 200 towns the model {sound} about its mean.",
        "R2 cannot show a cause. Wealthy towns have more gyms and cafes and also better "
        f"healthcare. In these 200 towns, the model {sound} about the mean.",
        "It does not follow. It could be the other way round: healthy people attract gyms. "
        f"Please print that, in the sample, the fit {sound}.",
        "This was a survey, not an experiment, so income could be behind all three variables. "
        f"Among the towns surveyed, a fit on gyms and cafés {sound}.",
        f"Correlation is not causation. The model {sound}.",
        "Correlation is not causation.",
        "Correlation does not imply causation!",
        f"The paper is wrong. Gyms and cafés cause only {100 - percent}% of the differences.",
        f"It should say that the model predicts life expectancy correctly in {percent}% of towns.",
        f"I agree. R² is high, so gyms and cafés cause {percent}% of the differences.",
        "Income is a confounder, so it is not causal. In this sample the model accounts for "
        f"{100 - percent}% of the variation in life expectancy.",
        "It is not a cause, but such a high R² guarantees accurate predictions for other towns.",
    ]
