"""Lists of the parts that words are made of. Each is used only where the document's own words tell nothing."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Before these words a hyphen is a suspended one, as in "pre- and post-war".
CONJUNCTIONS = frozenset({"and", "or", "und", "oder", "bzw", "sowie", "och", "og"})

# English joins these to nearly any other word with a hyphen.
FIRST_PARTS = _words("""
    self well cross half quasi non high low long short third large small full two three four five six seven eight
    nine twelve twenty thirty forty fifty sixty seventy eighty ninety first second fourth fifth single double real
    best worst fast slow wide medium fixed open higher lower longer shorter ill
""")
SECOND_PARTS = _words("""
    based specific related dependent oriented driven defined level scale term year month week hour minute consuming
    making looking known free friendly owned sized called effective efficient intensive sensitive sighted minded
    facing party quality profit income risk cost source purpose range user backed funded focused centered centred
    linked induced shaped aware proof resistant compliant enabled wide class speed grade
""")
# Words that the lists above would part.
CLOSED_WORDS = _words("""
    highlight highlights highlighted highlighting highway highways highland highlands lowland lowlands lowercase
    crossroads crossword crosswalk crossover halfway shortcut shortcuts shortfall shortfalls shortcoming
    shortcomings shorthand shortlist shortage shortages longstanding longtime longevity longitude longitudinal
    widespread nonsense nonetheless nonprofit nonzero nonlinear nonempty selfish wellness wellbeing realize realized
    realise realised realistic secondary singleton smallpox fourteen sixteen seventeen eighteen nineteen fourteenth
    sixteenth seventeenth eighteenth nineteenth worldwide nationwide statewide countrywide upscale downscale
    grayscale timescale rescale midterm unknown unrelated interrelated correlated independent interdependent
    undefined predefined redefined unspecific recalled ineffective inefficient coefficient insensitive unaware
    unfriendly overlooking outsource resource multipurpose upgrade downgrade subclass superclass waterproof
    surfacing interfacing emphasized synthesized hypothesized reminded refunded lawmaking rulemaking counterparty
    inequality arrange multilevel sublevel resized outcome illness illusion illustrate illustrated illustration
""")
# The starts of words. None is a word, or takes a hyphen in a compound.
PREFIXES = _words("""
    com con col cor dis im ac ad af ap ar pro per ob oc op suc sug sup sur sus un en em des mis trans ge ver zer ent
""")
# The ends of words, in the languages of western Europe. No word starts with the first kind, or is one of the second.
SUFFIX_STARTS = tuple(
    _words("""
    tion sion ción ção zion ness ities ical ible ously tive tial cial ture schaft keit
""")
)
SUFFIXES = _words("""
    ing ings ed er ers es est ly ment ments ity ty ance ence ances ences ant ent ants ents ous ive ful less able
    ably al ally ic ics ism ist ists ize ized ise ised ate ated ates ary ory ry cy ble bles ple ples tle dle gle cal
    tal nal ral ter ters der ders ber bers ver ner ger ler ther tor tors ors ted ded ned ting ding ning ling ming
    tic tics gen den ben sen len nen ren chen heit lich liche lichen ung ungen te de ne re se le que ques mente dad
    da dos das ta ti ca co na ra ro teen teenth ish
""")
