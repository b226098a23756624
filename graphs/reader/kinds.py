"""Words that behave alike, so that what is learnt of one holds for the rest."""

from bot.parsing import party_phrases, yes_no
from bot.parsing.calendar import MONTHS, WEEKDAYS
from bot.parsing.numbers import ORDINALS
from bot.parsing.spelling import vocabulary

# Kinds of token that may carry a day, a time or a party size.
FIGURES = frozenset(vocabulary("small number clock digits date range weekday near noon"))

_LISTS = {
    "heads": "people guests adults seats covers diners heads",
    "us": "us them",
    "me": "me myself",
    "owner": "my our his her their",
    "title": "mr mrs ms mx miss dr prof rev",
    "near": "yesterday today tonight tomorrow",
    "th": "st nd rd th",
    "pm": "am pm oclock ish",
    "noon": "noon midnight",
    "period": "morning afternoon evening night",
    "meal": "breakfast brunch lunch lunchtime dinner supper",
    "unit": "minute hour",
    "span": "day week fortnight",
    "age": "year years yr yrs yo aged ages age turning turns",
    "booking": "booking reservation reservations bookings res resy rez reso ressie appointment",
    "book": "book reserve",
    "waitlist": "waitlist waitlisted standby queue",
    "maybe": "maybe perhaps possibly probably prob probs prolly",
    "yes": " ".join(yes_no.YES_WORDS),
    "ok": "ok okay k kk oki okie okey alright alrighty aight ight righto okk oke",
    "good": """good great perfect awesome lovely brilliant excellent wonderful cool sweet nice fine
        fantastic amazing grand splendid ideal super fab fabulous terrific superb marvelous
        marvellous beautiful gorgeous delightful dope lit rad ace brill perf acceptable
        satisfactory agreeable suitable magnificent stellar class cracking smashing
        champion slay bet tidy gucci neat peachy""",
    "correct": "correct accurate exactly precisely confirmed approved agreed granted accepted",
    "no": " ".join(yes_no.NO_WORDS),
    "not": "not dont doesnt didnt isnt arent aint never wasnt",
    "cant": "cant cannot wont unable couldnt shant",
    "can": "can could would",
    "must": "need needs must gotta",
    "want": "want wanna wish wants",
    "cancel": """cancel cancelling canceling cancelled canceled cancellation cxl delete deleted
        scrap scrapped kill axe void nix ditch unbook bin annul revoke rescind withdraw trash
        terminate abandon abort gone yeet nuke""",
    "drop": "drop remove release dropping removing removed",
    "bailed": "bailed flaked dropped backed pulled ghosted",
    "bail": "bail bailing flake",
    "change": """change changed changing switch switched swap update updated modify amend adjust
        edit alter revise tweak fix""",
    "move": "move moved moving push pushed shift bump slide reschedule rescheduled postpone nudge",
    "join": "join joins joining tagging",
    "ill": """sick unwell flu covid fever poorly hospital migraine funeral emergency poisoning
        injured bug""",
    "sorry": "sorry sry soz apologies oops whoops oop unfortunately sadly regrettably regretfully",
    "actually": "actually acc actly",
    "mean": "mean meant",
    "thanks": "thanks thank thx thnx ty tysm cheers ta thanx thks",
    "please": "please pls plz plse plss kindly",
    "hi": "hi hey hello hiya yo heya howdy hii heyy hullo greetings sup",
    "um": "um uh hmm hm umm er erm oh ah ugh lol haha lmao omg welp hmmm ooh argh",
    "you": "you u yall",
    "were": "im were",
    "also": "also too additionally",
    "another": "another additional separate",
    "fewer": "fewer less minus",
    "starts": """starts begins ends finishes lands leaves departs arrives kicks start finish land
        leave ending starting""",
    "event": """movie show flight train concert game meeting class gig match ceremony film theatre
        theater opera ballet recital plane ferry bus conference wedding rehearsal kickoff""",
    "occasion": "birthday bday anniversary graduation engagement retirement promotion honeymoon",
    "stop": ". ! ? ;",
    "pause": ", - – — / ( ) : | …",
}
KINDS = {
    word: kind
    for kind, words in {
        "kin": party_phrases.ONE,
        "kins": party_phrases.SEVERAL | party_phrases.KNOWN_SIZE.keys(),
        "set": party_phrases.SETS,
        "weekday": WEEKDAYS,
        "month": MONTHS,
        "ordinal": ORDINALS,
    }.items()
    for word in words
}
KINDS |= {word: kind for kind, words in _LISTS.items() for word in words.split()} | {"\n": "stop"}
