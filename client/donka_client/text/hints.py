"""A hint in one short sentence, for a child who reads. Its lesson and figures are in `coach`.

Each reason is a clause that ends the sentence "Hint: play the 7♥, ...". It uses no term of the
game but trick, suit, points and moon.
"""

from donka_client.text.phrase import Phrase

PLAY = Phrase("Hint: play the {cards}", "Подсказка: дай {cards}")
PASS = Phrase("Hint: pass {cards}", "Подсказка: предай {cards}")
OTHERS_AS_GOOD = {
    "about_equal": Phrase(
        "Other choices are about as good.", "И друг избор е почти толкова добър."
    ),
    "unclear": Phrase("No other choice is clearly worse.", "Никой друг избор не е явно по-лош."),
}

_GIVE_QUEEN = Phrase(
    "so that someone else takes her 13 points", "за да вземе друг нейните 13 точки"
)
_HIGH_SPADE = Phrase(
    "before it wins you the {QS} and her 13 points",
    "преди да ти донесе {QS} с нейните 13 точки",
)
_HUNT_QUEEN = Phrase(
    "because a spade below the {QS} cannot win her, and may force her out",
    "защото с пика под {QS} няма как да я вземеш, а може да я изкараш",
)
_STAY_UNDER = Phrase(
    "to stay under the {card}, so that someone else takes this trick",
    "за да минеш под {card} и ръката да отиде при друг",
)
_FIRST_TRICK = Phrase(
    "because the first trick has no points, so a high card is safe",
    "защото в първата ръка няма точки и високата карта е безопасна",
)
_CLEAN_TRICK = Phrase(
    "because this trick has no points, so a high card is safe",
    "защото в тази ръка няма точки и високата карта е безопасна",
)
_DROP_HIGH = Phrase(
    "to be rid of a high card that could win you a trick with points later",
    "за да се отървеш от висока карта, с която после може да вземеш точки",
)
_GIVE_HEART = Phrase(
    "to give its point to whoever takes this trick", "за да отиде точката при този, който взема"
)
_EMPTY_SUIT = Phrase(
    "to run out of {suit}: when {suit} are played, you can then throw away a bad card",
    "за да останеш без {suit} и на тази боя да хвърляш лошите си карти",
)
_LEAD_LOWEST = Phrase(
    "because nobody has a lower card of its suit, so someone else must take the trick",
    "защото никой няма по-ниска от тази боя и ръката отива при друг",
)
_PASS_HIGH_SPADE = Phrase(
    "because high spades can bring you the 13 points of the {QS}",
    "защото високите пики може да ти донесат 13-те точки на {QS}",
)
_KEEP_FOR_MOON = Phrase(
    "and keep the {card}: you could take all the points and shoot the moon",
    "и запази {card}: можеш да вземеш всички точки и да стреляш по луната",
)
_GO_FOR_MOON = Phrase(
    "and try to take all the points: you could shoot the moon",
    "и опитай да вземеш всички точки: можеш да стреляш по луната",
)

BECAUSE = {
    "only_card": Phrase("because no other card is allowed", "защото друга карта не е позволена"),
    # The queen
    "drops_queen": _GIVE_QUEEN,
    "own_queen": Phrase(
        "and keep the {QS}: here she could win the trick and cost you 13 points",
        "и задръж {QS}: тук тя може да вземе ръката и да ти струва 13 точки",
    ),
    "invites_queen": Phrase(
        "not the {card}, which could win you the {QS} and her 13 points",
        "а не {card}, защото с нея може да вземеш {QS} и 13 точки",
    ),
    "sheds_catcher": _HIGH_SPADE,
    "guards_spades": Phrase(
        "and keep your low spades, so that you are not forced to play the {card}",
        "и пази ниските пики, за да не ти се наложи да дадеш {card}",
    ),
    "flushes_queen": _HUNT_QUEEN,
    # Following
    "stays_under": _STAY_UNDER,
    "ducks_high": Phrase(
        "because it loses this trick too, and you keep the lower {card} for later",
        "защото и с нея не вземаш ръката, а по-ниската {card} ти остава за после",
    ),
    "leaves_room": Phrase(
        "because it is lower than the {card}, so someone else may still take the trick",
        "защото е по-ниска от {card} и ръката още може да отиде при друг",
    ),
    "wins_anyway": Phrase(
        "because the trick is yours anyway, and you keep the lower {card} for later",
        "защото ръката и без това е твоя, а {card} ти остава за после",
    ),
    "wins_early": Phrase(
        "while the trick has no points, and keep the lower {card} to lose one that has",
        "докато в ръката няма точки, и запази {card} за ръка с точки",
    ),
    "pays_early": Phrase(
        "to risk a few points now, and keep the lower {card} to avoid more later",
        "за да рискуваш малко точки сега, а с {card} да избегнеш повече после",
    ),
    "free_trick": _FIRST_TRICK,
    "safe_high": _CLEAN_TRICK,
    # Discarding
    "unloads": _DROP_HIGH,
    "sheds_winner": Phrase(
        "because nobody can beat it, so later it could only win you tricks",
        "защото никой няма по-висока и после само би ти носила ръце",
    ),
    "sheds_higher": _DROP_HIGH,
    "sheds_heart": _GIVE_HEART,
    "keeps_exit": Phrase(
        "and keep the {card}, which others can beat, to lose a trick with later",
        "и запази {card}: другите имат по-високи и с нея после ще избегнеш ръка",
    ),
    "guards_suit": Phrase(
        "and keep your lower {suit}, so that you are not forced to win with the {card}",
        "и пази ниските си карти от боята {suit}, за да не вземеш ръка с {card}",
    ),
    "voids_suit": _EMPTY_SUIT,
    # Leading
    "sure_exit": _LEAD_LOWEST,
    "sure_winner": Phrase(
        "not the {card}, which nobody can beat: it would take the trick and any points in it",
        "а не {card}: над нея няма по-висока и вземаш ръката и точките в нея",
    ),
    "avoids_void": Phrase(
        "not the {card}: {name} has no {suit}, and could throw points on it",
        "а не {card}: {name} няма {suit} и може да ти хвърли точки",
    ),
    "leads_low": Phrase(
        "not the {card}, which is more likely to win the trick",
        "а не {card}, защото с нея по-лесно ще вземеш ръката",
    ),
    "fuller_suit": Phrase(
        "because the others have many {suit} left, so they are unlikely to throw points on it",
        "защото другите още имат {suit} и едва ли ще хвърлят точки",
    ),
    # Moons
    "stops_moon": Phrase(
        "to take a point yourself, or {name} may take them all and shoot the moon",
        "за да вземеш точка, иначе {name} може да събере всички и да стреля по луната",
    ),
    "splits_points": Phrase(
        "to give a point to someone else, or {name} may take them all and shoot the moon",
        "за да отиде точка при друг, иначе {name} може да събере всички и да стреля по луната",
    ),
    "contests_moon": Phrase(
        "to try to take this trick, or someone may take all the points and shoot the moon",
        "за да опиташ да вземеш ръката, иначе някой може да стреля по луната",
    ),
    "keeps_stopper": Phrase(
        "and keep the {card}, to take a point from anyone who tries to shoot the moon",
        "и запази {card}, за да вземеш точка, ако някой тръгне да стреля по луната",
    ),
    "guards_stopper": Phrase(
        "and keep a lower heart, so that you still have the {card} to stop a moon with",
        "и пази по-ниска купа, за да ти остане {card} срещу чужда луна",
    ),
    "shoots_moon": _GO_FOR_MOON,
    "holds_points": Phrase(
        "not the {card}, which could lose a point: you need them all to shoot the moon",
        "а не {card}, за да не изпуснеш точка: за стрелба по луната ти трябват всички",
    ),
    "loses_early": Phrase(
        "to be rid of a weak card now: then you could take all the points and shoot the moon",
        "за да махнеш слаба карта: после можеш да вземеш всички точки и да стреляш по луната",
    ),
    "keeps_winner": _KEEP_FOR_MOON,
    "keeps_control": _GO_FOR_MOON,
    # The jack
    "takes_jack": Phrase(
        "to take the {JD}, which is ten points off", "за да вземеш {JD} и да свалиш десет точки"
    ),
    "keeps_for_jack": Phrase(
        "and keep the {card}, which could win you the jack's ten points off",
        "и запази {card}: с нея може да вземеш валето и да свалиш десет точки",
    ),
    # Passing
    "passes_spades": _PASS_HIGH_SPADE,
    "keeps_guards": Phrase(
        "and keep your low spades, which keep you safe from the {QS}",
        "и задръж ниските пики: те те пазят от {QS}",
    ),
    "keeps_queen": Phrase(
        "and keep the {QS}: with so many low spades, nobody can force her out",
        "и задръж {QS}: с толкова ниски пики трудно ще те накарат да я дадеш",
    ),
    "passes_high": Phrase(
        "and keep low cards such as the {card}, which lose tricks",
        "и задръж ниските като {card}: с тях не се вземат ръце",
    ),
    "passes_bare": Phrase(
        "because with few low {suit} you would soon have to win a trick with the {card}",
        "защото имаш малко ниски от боята {suit} и скоро ще трябва да вземеш с {card}",
    ),
    "passes_hearts": Phrase(
        "because high hearts win tricks full of points",
        "защото високите купи вземат ръце, пълни с точки",
    ),
    "passes_loser": _GO_FOR_MOON,
    # The end of the game
    "hits_leader": Phrase(
        "to steer points to {name}, your closest rival",
        "за да отидат точки при {name}, най-опасния ти съперник",
    ),
    "wastes_points": Phrase(
        "to save the points for your closest rival, rather than {name}",
        "за да отидат точките при най-опасния ти съперник, а не при {name}",
    ),
    "prolongs_game": Phrase(
        "to keep points off {name}, or the game may end before you are ahead",
        "за да не трупа точки {name}, иначе играта може да свърши, преди да поведеш",
    ),
    "ends_game": Phrase(
        "to give {name} the points that end the game while you are ahead",
        "за да получи {name} точките, с които играта свършва, докато водиш",
    ),
    # Rules of thumb
    "pass_high_spade": _PASS_HIGH_SPADE,
    "pass_high": Phrase(
        "because high cards such as the {card} win tricks with points",
        "защото високи карти като {card} вземат ръце с точки",
    ),
    "pass_middling": Phrase(
        "to run out of a suit sooner: when it is played, you can then throw away a bad card",
        "за да ти свърши по-скоро някоя боя и на нея да хвърляш лошите си карти",
    ),
    "empty_suit": _EMPTY_SUIT,
    "lead_lowest": _LEAD_LOWEST,
    "lead_spade": _HUNT_QUEEN,
    "lead_low": Phrase(
        "because the others have higher {suit}, so one of them will likely take the trick",
        "защото другите имат по-високи от боята {suit} и ръката сигурно ще е за тях",
    ),
    "lead_high_early": Phrase(
        "to be rid of a high card while everyone likely still has {suit} to play",
        "за да се отървеш от висока карта, докато всички сигурно още имат {suit}",
    ),
    "lead_beatable": Phrase(
        "because someone still has a higher card of its suit, and may take the trick",
        "защото някой още има по-висока от тази боя и може да вземе ръката",
    ),
    "cannot_lose": Phrase(
        "because nobody can beat it, so it is better spent now than on a worse trick",
        "защото никой няма по-висока и е по-добре да я дадеш сега, отколкото в по-лоша ръка",
    ),
    "highest_under": Phrase(
        "because it is your highest card that stays under the {card} and loses the trick",
        "защото е най-високата ти карта под {card} и с нея не вземаш ръката",
    ),
    "stay_under": _STAY_UNDER,
    "first_trick": _FIRST_TRICK,
    "clean_trick": _CLEAN_TRICK,
    "may_be_beaten": Phrase(
        "because it is low, so someone after you may still take the trick",
        "защото е ниска и някой след теб още може да вземе ръката",
    ),
    "cannot_stay_under": Phrase(
        "because you have nothing under the {card} to lose the trick with",
        "защото нямаш с какво да минеш под {card}",
    ),
    "points_now": Phrase(
        "to risk these points now, and keep your low cards for later",
        "за да рискуваш тези точки сега и да запазиш ниските си карти за после",
    ),
    "high_while_clean": Phrase(
        "to be rid of a high card while the trick has no points",
        "за да се отървеш от висока карта, докато в ръката няма точки",
    ),
    "give_queen": _GIVE_QUEEN,
    "give_heart": _GIVE_HEART,
    "drop_high_spade": _HIGH_SPADE,
    "drop_high": _DROP_HIGH,
    "drop_any": Phrase(
        "because you have none of the suit that started the trick, so you cannot win it",
        "защото нямаш от исканата боя и няма как да вземеш ръката",
    ),
}
