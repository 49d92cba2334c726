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

_KEEP_FOR_MOON = Phrase(
    "and keep the {card}: you could take all the points and shoot the moon",
    "и запази {card}: можеш да вземеш всички точки и да стреляш по луната",
)
_GO_FOR_MOON = Phrase(
    "and try to take all the points: you could shoot the moon",
    "и опитай да вземеш всички точки: можеш да стреляш по луната",
)

# A plan that goes against the rules of thumb is said in their place.
PLANS = {
    "only_card": Phrase("because no other card is allowed", "защото друга карта не е позволена"),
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
}

RULES = {
    "pass_high_spade": Phrase(
        "because high cards win tricks with points, and a high spade can cost you 13",
        "защото високите карти вземат ръце с точки, а висока пика може да ти струва 13",
    ),
    "pass_high": Phrase(
        "because high cards win tricks, and with them points that you do not want",
        "защото високите карти вземат ръце, а с тях и точки, които не искаш",
    ),
    "pass_high_and_last": Phrase(
        "to be rid of high cards, and of all your {suit}, so that you can throw bad cards on them",
        "за да махнеш високи карти и да останеш без {suit}: на тази боя ще хвърляш лошите си карти",
    ),
    "pass_short": Phrase(
        "to run out of a suit sooner: when it is played, you can then throw away a bad card",
        "за да ти свърши по-скоро някоя боя и на нея да хвърляш лошите си карти",
    ),
    "empty_suit": Phrase(
        "to run out of {suit}: when {suit} are played, you can then throw away a bad card",
        "за да останеш без {suit} и на тази боя да хвърляш лошите си карти",
    ),
    "shorten_suit": Phrase(
        "to run out of {suit} sooner: after that you can throw bad cards on them",
        "за да останеш по-скоро без {suit} и на тази боя да хвърляш лошите си карти",
    ),
    # Leading
    "lead_lowest": Phrase(
        "because nobody has a lower card of its suit, so someone else must take the trick",
        "защото никой няма по-ниска от тази боя и ръката отива при друг",
    ),
    "lead_spade": Phrase(
        "because a low spade is safe: if the {QS} falls on it, someone else gets her 13 points",
        "защото ниската пика е безопасна: падне ли {QS}, 13-те точки отиват при друг",
    ),
    "lead_low": Phrase(
        "because the others have higher {suit}, so one of them will likely take the trick",
        "защото другите имат по-високи от боята {suit} и ръката сигурно ще е за тях",
    ),
    "lead_high_early": Phrase(
        "to use up a high card while the others still have {suit} and cannot throw points on it",
        "за да махнеш висока карта, докато другите още имат {suit} и не могат да хвърлят точки",
    ),
    "lead_beatable": Phrase(
        "because someone still has a higher card of its suit, and may take the trick",
        "защото някой още има по-висока от тази боя и може да вземе ръката",
    ),
    "cannot_lose": Phrase(
        "because it will win a trick sooner or later, and later may cost more points",
        "защото рано или късно ще вземе ръка, а по-късно точките може да са повече",
    ),
    # Following
    "highest_under": Phrase(
        "because it is your highest card that stays under the {card} and loses the trick",
        "защото е най-високата ти карта под {card} и с нея не вземаш ръката",
    ),
    "stay_under": Phrase(
        "to stay under the {card}, so that someone else takes this trick",
        "за да минеш под {card} и ръката да отиде при друг",
    ),
    "first_trick": Phrase(
        "because the first trick has no points, so it is safe to use up a high card",
        "защото в първата ръка няма точки и е безопасно да махнеш висока карта",
    ),
    "clean_trick": Phrase(
        "because you play last and the trick has no points, so it is safe to win it",
        "защото след теб никой не играе, а в ръката няма точки и е безопасно да я вземеш",
    ),
    "may_be_beaten": Phrase(
        "because someone after you may well play higher, and take the trick",
        "защото някой след теб сигурно ще даде по-висока и ще вземе ръката",
    ),
    "cannot_stay_under": Phrase(
        "because you have nothing under the {card} to lose the trick with",
        "защото нямаш с какво да минеш под {card}",
    ),
    "points_now": Phrase(
        "to risk a few points now, and save your low cards for a worse trick",
        "за да рискуваш малко точки сега и да запазиш ниските карти за по-лоша ръка",
    ),
    "high_while_clean": Phrase(
        "because the trick has no points yet, so save your lower cards for a trick with points",
        "защото в ръката още няма точки, а по-ниските карти ще ти трябват за ръка с точки",
    ),
    # Discarding
    "give_queen": Phrase(
        "so that someone else takes her 13 points", "за да вземе друг нейните 13 точки"
    ),
    "give_heart": Phrase(
        "to give its point to whoever takes this trick", "за да отиде точката при този, който взема"
    ),
    "drop_high_spade": Phrase(
        "to be rid of it before it wins you the {QS} and her 13 points",
        "за да се отървеш от нея, преди да ти донесе {QS} с нейните 13 точки",
    ),
    "drop_high": Phrase(
        "to be rid of a high card that could win you a trick with points later",
        "за да се отървеш от висока карта, с която после може да вземеш точки",
    ),
    "dead_suit": Phrase(
        "or any of your {suit}: nobody else has one left, so it makes no difference which",
        "или друга от боята {suit}: никой друг няма от нея, така че е все едно коя",
    ),
}
