"""A hint in one short sentence, for a child who reads. Its lesson and figures are in `coach`.

Each reason is a clause that ends the sentence "Hint: play the 7♥, ...". It uses no term of the
game but trick, suit, points and moon.
"""

from donka_client.text.phrase import Phrase

PLAY = Phrase("Hint: play the {cards}", "Подсказка: дай {cards}")
PASS = Phrase("Hint: pass {cards}", "Подсказка: предай {cards}")
BETTER = Phrase("Better: {cards}", "По-добре: {cards}")
OTHERS_AS_GOOD = {
    "about_equal": Phrase(
        "Other choices are about as good.", "И друг избор е почти толкова добър."
    ),
    "unclear": Phrase(
        "Other choices may be just as good.", "Може и друг избор да е толкова добър."
    ),
}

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
    # The jack
    "takes_jack": Phrase(
        "to take the {JD}, which is ten points off", "за да вземеш {JD} и да свалиш десет точки"
    ),
    "keeps_for_jack": Phrase(
        "and keep the {card}, which could win you the jack's ten points off",
        "и запази {card}: с нея може да вземеш валето и да свалиш десет точки",
    ),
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
    "exception": Phrase(
        "because this time the {card} would likely cost you more points later",
        "защото този път с {card} сигурно ще вземеш повече точки после",
    ),
    "empty_suit": Phrase(
        "to run out of {suit}: when {suit} are played, you can then throw away a bad card",
        "за да останеш без {suit} и на тази боя да хвърляш лошите си карти",
    ),
    # Shooting the moon
    "moon_winner": Phrase(
        "because it is sure to win the trick, and taking every point shoots the moon",
        "защото с нея сигурно вземаш ръката, а събереш ли всички точки, стреляш по луната",
    ),
    "moon_loser": Phrase(
        "to be rid of a weak card while the trick has no points, so that your high ones can "
        "take them all later and shoot the moon",
        "за да махнеш слаба карта, докато в ръката няма точки, а после с високите да вземеш "
        "всички и да стреляш по луната",
    ),
    "moon_try": Phrase(
        "to try to win this trick, because you need every point to shoot the moon",
        "за да опиташ да вземеш ръката: за стрелба по луната ти трябват всички точки",
    ),
    "moon_pass": Phrase(
        "and keep your high cards, which could take every point and shoot the moon",
        "и задръж високите карти: с тях може да вземеш всички точки и да стреляш по луната",
    ),
    # Leading
    "lead_lowest": Phrase(
        "because nobody has a lower card of its suit, so someone else must take the trick",
        "защото никой няма по-ниска от тази боя и ръката отива при друг",
    ),
    "lead_spade": Phrase(
        "because a spade under the {QS} is safe: if she is played, someone else gets her 13 points",
        "защото пика под {QS} е безопасна: падне ли тя, 13-те точки отиват при друг",
    ),
    "lead_low": Phrase(
        "because of all your cards it is the least likely to win the trick",
        "защото от всичките ти карти с нея най-трудно ще вземеш ръката",
    ),
    "lead_high_early": Phrase(
        "to use up the highest of your {suit} early, before anyone can throw points on it",
        "за да махнеш най-високата си от боята {suit}, преди някой да може да ти хвърли точки",
    ),
    "lead_bottom": Phrase(
        "because it is the lowest of your {suit}, and someone else still has a higher one",
        "защото е най-ниската ти от боята {suit}, а някой друг още има по-висока",
    ),
    # Following
    "highest_under": Phrase(
        "because it is your highest card that still loses this trick",
        "защото е най-високата ти карта, с която не вземаш тази ръка",
    ),
    "first_trick": Phrase(
        "because the first trick has no points, so it is safe to use up your highest club",
        "защото в първата ръка няма точки и е безопасно да махнеш най-високата си спатия",
    ),
    "clean_trick": Phrase(
        "because you play last and the trick has no points, so it is safe to use up a high card",
        "защото след теб никой не играе, а в ръката няма точки: безопасно е да махнеш висока карта",
    ),
    "lowest_over": Phrase(
        "because it is the lowest of your {suit}, so someone after you may still take the trick",
        "защото е най-ниската ти от боята {suit} и някой след теб още може да вземе ръката",
    ),
    "must_win": Phrase(
        "because you must take this trick anyway, so use up a high card and keep the low ones",
        "защото ръката и без това е твоя: махни висока карта и запази ниските",
    ),
    "safe_spade": Phrase(
        "because it is your highest spade under the {QS}, so it cannot win you her 13 points",
        "защото е най-високата ти пика под {QS} и няма как да ти донесе нейните 13 точки",
    ),
    "shed_high_spade": Phrase(
        "to be rid of it safely, because nobody after you can have the {QS}",
        "за да се отървеш от нея безопасно: никой след теб не може да има {QS}",
    ),
    "high_while_clean": Phrase(
        "to use up the highest of your {suit} now, while the trick has no points",
        "за да махнеш най-високата си от боята {suit}, докато в ръката няма точки",
    ),
    # Discarding
    "give_queen": Phrase(
        "so that someone else takes her 13 points", "за да вземе друг нейните 13 точки"
    ),
    "give_heart": Phrase(
        "to be rid of your highest heart, and give its point to someone else",
        "за да махнеш най-високата си купа и точката да отиде при друг",
    ),
    "drop_high_spade": Phrase(
        "to be rid of it before it wins you the {QS} and her 13 points",
        "за да се отървеш от нея, преди да ти донесе {QS} с нейните 13 точки",
    ),
    "drop_high": Phrase(
        "to be rid of the highest of your {suit}, which could win you a trick with points later",
        "за да махнеш най-високата си от боята {suit}: после с нея може да вземеш точки",
    ),
    "drop_top": Phrase(
        "to throw away the highest of your {suit}, and keep the lower ones to lose tricks with",
        "за да хвърлиш най-високата си от боята {suit} и да запазиш ниските",
    ),
    "dead_suits": Phrase(
        "though any card will do: nobody else has your suits, so you can win no more tricks",
        "макар че е все едно коя: никой друг няма от твоите бои и повече ръце няма да вземеш",
    ),
}

# Each clause is about some of the three cards of a pass.
PASS_RULES = {
    "pass_spade": Phrase(
        "{cards} (a high spade can cost you 13 points)",
        "{cards} (висока пика може да ти струва 13 точки)",
    ),
    "pass_high": Phrase(
        "{cards} (the highest of a suit wins tricks with points)",
        "{cards} (най-високите от боята вземат ръце с точки)",
    ),
    "pass_last": Phrase(
        "{cards} (with none of a suit left, you can throw bad cards on it)",
        "{cards} (останеш ли без боя, на нея хвърляш лошите си карти)",
    ),
    "pass_short": Phrase(
        "{cards} (the fewer of a suit you hold, the sooner you can throw bad cards on it)",
        "{cards} (с по-малко карти от боята по-скоро ще хвърляш лошите си карти)",
    ),
}
