"""Replies as mail programs write them."""

import html
import textwrap
from email.message import EmailMessage

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kolvir.mail.incoming import parse
from kolvir.mail.reply_text import FIRST_LINE, LAST_LINE, read_reply

SECRET = "You notice that the wine in Eric’s cup is poisoned, and that Fiona saw who did it."
LETTER = f"{FIRST_LINE}\n\n{SECRET}\n\nEric: Will you drink with me?\n\n{LAST_LINE}\n"
WORDS = "Très bien, brother.\nI drink to Oberon."
FROM = "Amber (Kolvir) <gm@example.org>"
SUBJECT = "Amber: news, Corwin [kolvir-0123456789abcdef-1xabcd]"
QUOTED = "".join(f"> {line}\n" for line in LETTER.splitlines())
PAGE = html.escape(LETTER).replace("\n", "<br>")
WORDS_PAGE = "<div>Très bien, brother.</div><div>I drink to&nbsp;Oberon.</div><div><br></div>"


def read(body, subtype="plain", charset="utf-8", **params):
    mail = EmailMessage()
    mail["From"] = "Anna Marie <anna@example.org>"
    mail.set_content(body.encode(charset, "replace"), "text", subtype, params={"charset": charset})
    for name, value in params.items():
        mail.set_param(name, value)
    return read_reply(parse(bytes(mail)), LETTER, [SECRET])


def block(*labels):
    values = [FROM, "15 January 2027 08:00", "anna@example.org", SUBJECT]
    return "".join(f"{label}: {value}\n" for label, value in zip(labels, values, strict=True))


HEADINGS = [
    f"On Fri, Jan 15, 2027 at 8:00 AM {FROM} wrote:",
    "On Fri, Jan 15, 2027 at 8:00 AM Amber (Kolvir) <\ngm@example.org> wrote:",
    "On Friday, 15 January 2027 at 08:00, Amber\n(Kolvir) <gm@example.org> wrote:",
    f"Am 15.01.2027 um 08:00 schrieb {FROM}:",
    f"Le ven. 15 janv. 2027 à 08:00, {FROM} a écrit :",
    f"пт, 15 янв. 2027 г. в 08:00, {FROM}:",
    f"2027年1月15日(金) 8:00 {FROM}:",
    "pe 15. tammik. 2027 klo 8.00 gm@example.org kirjoitti:",
    "Amber (Kolvir) wrote:",
]
SIGNATURES = [
    "",
    "-- \nAnna Marie\nhttps://example.org",
    "Sent from my iPhone",
    "Von meinem iPhone gesendet",
    "Get Outlook for Android<https://example.org/outlook>",
    "Best regards,\nAnna Marie\nCounsel",
    "Anna",
    "Cheers,\nAnnie",
    "Cheers, Anna",
    "Envoyé depuis mon téléphone",
    "Anna\n\nSent from my iPhone",
    "Anna Marie, PhD\nDept. of History\nTel: 0113 496 0000",
    "*Anna Marie*\n*Senior Counsel | Acme Ltd.*",
    "Thanks,\nAnna M.\n\nThis e-mail is confidential, and\nis meant for its addressee.",
    "Sent from my phone\nPlease excuse typos.",
    "Sent from Mail for Windows",
    "Sent from my Verizon, Samsung Galaxy smartphone\nGet Outlook for Android",
]


@pytest.mark.parametrize("heading", HEADINGS)
def test_the_heading_goes_in_any_language_with_the_words_above_or_below(heading):
    for body in (
        f"{WORDS}\n\n{heading}\n\n{QUOTED}",
        f"{WORDS}\n{heading}\n{QUOTED}",
        f"{heading}\n{QUOTED}\n{WORDS}\n",
        f"{WORDS}\n\n> {heading.replace(chr(10), ' ')}\n>\n{QUOTED}",
    ):
        reply = read(body)
        assert (reply.words, reply.doubt) == (WORDS, ""), body


@pytest.mark.parametrize("signature", SIGNATURES)
def test_the_signature_goes_from_above_the_quotation_or_below(signature):
    for body in (
        f"{WORDS}\n\n{signature}\n\n{HEADINGS[0]}\n{QUOTED}",
        f"{WORDS}\n\n{HEADINGS[0]}\n{QUOTED}\n{signature}",
        f"{WORDS}\n\n{signature}\n{'_' * 32}\n{block('From', 'Sent', 'To', 'Subject')}\n{LETTER}",
    ):
        reply = read(body)
        assert (reply.words, reply.doubt) == (WORDS, ""), body


@pytest.mark.parametrize(
    "labels",
    ["From Sent To Subject", "Von Gesendet An Betreff", "От Отправлено Кому Тема"],
)
@pytest.mark.parametrize("rule", ["", "-----Original Message-----\n", "-------- Viesti --------\n"])
def test_outlook_quotes_with_no_marks(labels, rule):
    wrapped = "\n".join(textwrap.fill(line, 50) for line in LETTER.splitlines())
    reply = read(f"{WORDS}\n\n{rule}{block(*labels.split())}\n{wrapped}")
    assert (reply.words, reply.doubt) == (WORDS, "")


@pytest.mark.parametrize(
    "page",
    [
        f'{WORDS_PAGE}<div class="gmail_signature">Anna, of Arden.</div><div class="gmail_quote">'
        f"<div>{html.escape(HEADINGS[0])}<br></div><blockquote>{PAGE}</blockquote></div>",
        f"<html><head><style>p {{margin: 0}}</style></head><body>{WORDS_PAGE}<hr><div><b>From:</b> "
        f"{html.escape(FROM)}<br><b>Sent:</b> Friday<br><b>Subject:</b> {SUBJECT}</div>"
        f"<div>{PAGE}</div></body></html>",
        f'{WORDS_PAGE}<div>Sent from my iPad</div><blockquote type="cite">'
        f'{html.escape(HEADINGS[0])}</blockquote><blockquote type="cite">{PAGE}</blockquote>',
    ],
    ids=["Gmail", "Outlook", "Apple"],
)
def test_a_reply_in_html_alone(page):
    reply = read(page, "html")
    assert (reply.words, reply.doubt) == (WORDS, "")


@pytest.mark.parametrize(
    ("charset", "words"),
    [
        ("windows-1252", "“Très bien”, à bientôt."),
        ("koi8-r", "За Оберона!"),
        ("iso-2022-jp", "オベロンに乾杯。"),
        ("gb2312", "为奥伯龙干杯。"),
        ("utf-16", "Très bien."),
    ],
)
def test_other_charsets(charset, words):
    assert read(f"{words}\n\n{QUOTED}", charset=charset).words == words


def test_flowed_lines_are_joined():
    assert read(f"I drink \nto Oberon.\n\n{QUOTED}", format="flowed").words == "I drink to Oberon."


@pytest.mark.parametrize(
    "words",
    [
        "I accept.\nThank you, brother. I shall not forget it.",
        "I have terms:\n- the Jewel\n- the throne",
        "Sent from my father, I come in peace.",
        "Hear me.\nWarning: the mail coach is watched.",
        "This is what I say:",
        "Outlook is grim, brother.",
        "I bow.\nTake him",
        "I bow.\nThanks, brother, and now the Jewel",
        "2\nThanks\nStance: defensive",
    ],
)
def test_a_characters_words_are_not_taken_for_a_signature(words):
    reply = read(f"{words}\n\n{HEADINGS[0]}\n{QUOTED}")
    assert (reply.words, reply.doubt) == (words, "")


@pytest.mark.parametrize("signature", SIGNATURES[1:])
def test_words_beneath_a_signature_are_kept(signature):
    below = read(f"I bow.\n\n{signature}\n\n{HEADINGS[0]}\n{QUOTED}\nI leave")
    assert below.words == "I bow.\nI leave"
    after = read(f"I bow.\n\n{signature}\n\nPS I leave\n\n{HEADINGS[0]}\n{QUOTED}")
    assert after.words == "I bow.\n\nPS I leave"


def test_a_phones_signature_goes_from_the_words_own_line_or_from_above_them():
    assert read(f"I bow. Sent from my iPhone\n\n{QUOTED}").words == "I bow."
    assert read(f"Sent from my iPhone\n\n{HEADINGS[0]}\n{QUOTED}\nI bow.").words == "I bow."


def test_a_signature_is_known_by_a_name_that_is_sent_surname_first():
    mail = parse(b'From: "Marie, Anna" <anna@example.org>\n\nI bow.\n\nAnna Marie\nCounsel\n')
    assert read_reply(mail, LETTER).words == "I bow."


def test_a_wrapped_line_is_joined_unless_the_next_names_its_hearers():
    words = "I have waited for you in the great hall of our father since the morning, " * 2 + "Eric"
    assert read(f"{textwrap.fill(words, 72)}\n\n{QUOTED}").words == words
    for line in ("To Eric: run", "gm I lie"):
        assert read(f"{words[:71]}\n{line}\n\n{QUOTED}").words == f"{words[:71]}\n{line}"


def test_inline_answers_are_kept_but_one_beneath_a_secret_is_in_doubt():
    public = read(f"{HEADINGS[0]}\n> {SECRET}\n>\n> Eric: Will you drink with me?\n\nGladly.")
    assert (public.words, public.doubt) == ("Gladly.", "")
    private = read(f"> {SECRET}\nI keep that quiet.\n> Eric: Will you drink with me?\nGladly.")
    assert private.words == "I keep that quiet.\nGladly." and private.doubt
    outlook = read(LETTER.replace("with me?", "with me?\nGladly."))
    assert outlook.words == "Gladly." and outlook.doubt


@settings(max_examples=30)
@given(
    st.sampled_from(["", "> ", ">> ", "| ", "    ", "AM> ", "» "]),
    st.integers(20, 90),
    st.integers(0, 4),
    st.booleans(),
    st.booleans(),
)
def test_however_a_secret_is_quoted_it_is_gone_or_in_doubt(mark, width, cut, rewrapped, above):
    lines = [textwrap.fill(line, width) for line in LETTER.splitlines()[cut:]]
    quoted = "\n".join(lines)
    quoted = textwrap.indent(quoted, mark) if rewrapped else "\n".join(mark + x for x in lines)
    reply = read(f"{WORDS}\n\n{quoted}" if above else f"{quoted}\n\n{WORDS}")
    assert WORDS in reply.words
    assert reply.doubt or not {"wine", "poisoned,", "Fiona"} & set(reply.words.split())


def test_a_reply_in_text_and_html_with_a_photo_gives_its_words_once():
    mail = EmailMessage()
    mail.set_content(f"I bow.\n\n{QUOTED}")
    mail.add_alternative("<p>I <b>bow</b>.</p>", subtype="html")
    mail.add_attachment(b"photo", "image", "jpeg", filename="me.jpg")
    reply = read_reply(parse(bytes(mail)), LETTER)
    assert (reply.words, reply.doubt, reply.has_files) == ("I bow.", "", True)
