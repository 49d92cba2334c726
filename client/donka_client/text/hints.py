"""A hint in one sentence, for a child who reads. Its figures are in `coach`.

Each reason is a clause that ends the sentence "Hint: play the 7♥, ...". It uses no term of the
game but trick, suit, lead, points and moon.
"""

from donka_client.text.phrase import Phrase

PLAY = Phrase("Hint: play the {cards}", "Подсказка: дай {cards}")
PASS = Phrase("Hint: pass {cards}", "Подсказка: предай {cards}")
BETTER = Phrase("Better: {cards}", "По-добре: {cards}")
RIGHT = Phrase("A good choice: {cards}", "Добър избор: {cards}")

# These name a moon themselves, so the plan is not said beside them.
FOR_MOONS = {
    "moon_winner": Phrase(
        "because it wins this trick, and you can try to take every point and shoot the moon",
        "защото с нея вземаш ръката, а събереш ли всички точки, стреляш по луната",
    ),
    "moon_loser": Phrase(
        "to be rid of a card that others can beat while the trick has no points, and then try to "
        "take them all and shoot the moon",
        "за да се отървеш от слаба карта, докато в ръката няма точки, а после опитай да стреляш "
        "по луната",
    ),
    "shoots_moon": Phrase(
        "and keep the rest, which could take every point and shoot the moon",
        "и задръж останалите: с тях може да вземеш всички точки и да стреляш по луната",
    ),
    "stops_moon": Phrase(
        "to take a point yourself, or {name} may take them all and shoot the moon",
        "за да вземеш точка, иначе {name} може да събере всички и да стреля по луната",
    ),
    "keeps_stopper": Phrase(
        "and keep the {card}, which could take a point and stop someone's moon",
        "и запази {card}: с нея може да вземеш точка и да спреш чужда луна",
    ),
    "guards_stopper": Phrase(
        "and keep your lower hearts, so that the {card} lasts until it can stop someone's moon",
        "и пази по-ниските си купи, за да ти остане {card} срещу чужда луна",
    ),
}

PLANS = {
    "own_moon": Phrase("You can still shoot the moon.", "Още можеш да стреляш по луната."),
    "rival_moon": Phrase("{name} may shoot the moon.", "{name} може да стреля по луната."),
    "hold_stopper": Phrase(
        "{name} may shoot the moon, and your {card} could stop it.",
        "{name} може да стреля по луната, но с {card} имаш шанс да попречиш.",
    ),
    "moon_spoilt": Phrase(
        "Your moon is off: {name} has taken a point.", "Луната ти пропадна: {name} взе точка."
    ),
    "moon_stopped": Phrase(
        "Nobody can shoot the moon now.", "Вече никой не може да стреля по луната."
    ),
    "moon_unlikely": Phrase(
        "The moon is off: it is too unlikely now.", "Стрелбата по луната вече едва ли ще стане."
    ),
}

REASONS = FOR_MOONS | {
    "only_card": Phrase("because no other card is allowed", "защото нямаш друг позволен ход"),
    "decided": Phrase(
        "though any card now gives the same score", "макар че резултатът вече не зависи от картата"
    ),
    "exception": Phrase(
        "because it works out better than the {card} when the coach plays the deal out",
        "защото при доиграване на рунда излиза по-добре, отколкото с {card}",
    ),
    # Leading
    "lead_lowest": Phrase(
        "because nobody else has a lower card of its suit, so someone else must take the trick",
        "защото другите нямат по-ниска от тази боя и ръката отива при някой от тях",
    ),
    "lead_spade": Phrase(
        "because a spade under the {QS} is safe: if she is played, someone else gets her 13 points",
        "защото пика под {QS} е безопасна: падне ли дамата, 13-те точки отиват при друг",
    ),
    "lead_small": Phrase(
        "because at most two cards can go under it, so someone else is likely to take the trick",
        "защото под нея могат да минат най-много две карти и ръката вероятно ще вземе друг",
    ),
    "lead_high_early": Phrase(
        "to use up your highest card of that suit, while everyone is likely to have some",
        "за да се отървеш от най-високата си, докато всички вероятно още имат от тази боя",
    ),
    "lead_bottom": Phrase(
        "because it is your lowest card of that suit, and someone else still has a higher one",
        "защото е най-ниската ти от тази боя, а някой друг още има по-висока",
    ),
    # Following
    "highest_under": Phrase(
        "because it is your highest card that still loses this trick",
        "защото е най-високата ти карта, с която не вземаш тази ръка",
    ),
    "first_trick": Phrase(
        "because points are not allowed in the first trick, so use up your highest club",
        "защото в първата ръка не се дават точки и е време да се отървеш от най-високата спатия",
    ),
    "clean_trick": Phrase(
        "because you play last and the trick has no points, so it is safe to use up a high card",
        "защото след теб никой не играе, а в ръката няма точки: спокойно дай висока карта",
    ),
    "lowest_over": Phrase(
        "because it is your lowest card of that suit, so someone after you may take the trick",
        "защото е най-ниската ти от тази боя и някой след теб още може да вземе ръката",
    ),
    "must_win": Phrase(
        "because you must take this trick anyway, so use up a high card and keep the low ones",
        "защото ръката и без това е твоя: дай висока карта и запази ниските",
    ),
    "high_while_clean": Phrase(
        "to use up a high card now, while the trick has no points",
        "за да се отървеш от висока карта, докато в ръката няма точки",
    ),
    # Discarding
    "give_heart": Phrase(
        "to be rid of your highest heart, and give its point to someone else",
        "за да изчистиш най-високата си купа и точката да отиде при друг",
    ),
    "drop_high": Phrase(
        "to be rid of your highest card of that suit, which could take points later",
        "за да изчистиш най-високата си от тази боя: иначе после може да вземеш ръка с точки",
    ),
    "all_safe": Phrase(
        "though it hardly matters: with these cards you cannot win another trick",
        "макар че е почти все едно: с тези карти повече ръце няма да вземеш",
    ),
    "empty_suit": Phrase(
        "to run out of {suit}: when {suit} are led, you can then throw away a bad card",
        "за да останеш без {suit} и на тази боя да изчистваш лошите си карти",
    ),
    "keeps_exit": Phrase(
        "and keep the {card}, which is a better card for losing a trick later",
        "и запази {card}: после с нея по-лесно ще оставиш ръката на друг",
    ),
    # The queen and the jack
    "give_queen": Phrase(
        "so that someone else takes her 13 points", "за да отидат 13-те точки при друг"
    ),
    "safe_spade": Phrase(
        "because it is your highest spade under the {QS}, so it cannot win you her 13 points",
        "защото е най-високата ти пика под {QS} и няма как да ти донесе 13-те точки",
    ),
    "drop_high_spade": Phrase(
        "to be rid of it before it wins you the {QS} and her 13 points",
        "за да се отървеш от нея, преди да ти е донесла {QS} и 13 точки",
    ),
    "keeps_guards": Phrase(
        "and keep your low spades, which protect you from the {QS} when spades are led",
        "и задръж ниските си пики: те те пазят от {QS}, когато се играе пика",
    ),
    "keeps_for_jack": Phrase(
        "and keep the {card}, which could win you the jack's ten points off",
        "и запази {card}: с нея може да вземеш валето и да свалиш десет точки",
    ),
    # The end of the game
    "hits_leader": Phrase(
        "to steer points to {name}, who has the lowest total of your rivals",
        "за да отидат точки при {name}: от съперниците ти никой няма по-малко",
    ),
    "prolongs_game": Phrase(
        "to keep points off {name}, or the game may end before you are ahead",
        "за да не трупа точки {name}, иначе играта може да свърши, преди да поведеш",
    ),
    "ends_game": Phrase(
        "to steer points to {name}, which could end the game while you are ahead",
        "за да отидат точки при {name} и играта да свърши, докато водиш",
    ),
}

# Each clause is about some of the three cards of a pass.
PASS_REASONS = {
    "pass_spade": Phrase(
        "{cards} (a high spade can cost you 13 points)",
        "{cards} (висока пика може да ти струва 13 точки)",
    ),
    "pass_high": Phrase(
        "{cards} (high cards win tricks with points)",
        "{cards} (високите карти вземат ръце с точки)",
    ),
    "pass_last": Phrase(
        "{cards} (with none of a suit left, you can throw bad cards on it)",
        "{cards} (свърши ли ти боята, на нея изчистваш лошите си карти)",
    ),
    "pass_two": Phrase(
        "{cards} (without it, you can use up a higher club on the first trick)",
        "{cards} (без нея в първата ръка ще се отървеш от по-висока спатия)",
    ),
    "pass_short": Phrase(
        "{cards} (the fewer of a suit you hold, the sooner you can throw bad cards on it)",
        "{cards} (колкото по-къса е боята, толкова по-скоро ще изчистваш на нея)",
    ),
}
