"""The coach's reasons and figures, and trying a deal again."""

from donka_client.text.phrase import Phrase

THINKING = Phrase("The coach is thinking…", "Треньорът мисли…")
BEST = Phrase("best", "съвет")
SAME = Phrase("same", "равна")
COSTS = {
    "points": Phrase("Expected cost in points", "Очаквана загуба в точки"),
    "chance": Phrase(
        "Cost in percentage points of the chance to win", "С колко пункта пада шансът ти за победа"
    ),
}
UNDER_CARDS = {
    "points": Phrase(
        "Under a card: the points it may cost.", "Под картата: колко точки би струвала."
    ),
    "chance": Phrase(
        "Under a card: its cost in chance to win.", "Под картата: с колко пада шансът ти."
    ),
}
CLOSE_PASSES = {
    "about_equal": Phrase(
        "Passing {cards} is about as good.", "Почти същото е да предадеш {cards}."
    ),
    "unclear": Phrase(
        "Passing {cards} is not clearly worse.", "Не е явно по-лошо да предадеш {cards}."
    ),
}

# What differs between two moves
CARDS_DIFFER = (  # in one outcome, and in two
    Phrase(
        "After the {other} {worse}; after the {best}, {better}.",
        "След {other} {worse}, а след {best} – {better}.",
    ),
    Phrase(
        "After the {other} {worse} (against {better} after the {best}), and {also} "
        "(against {also_better}).",
        "След {other} {worse} (срещу {better} след {best}) и {also} (срещу {also_better}).",
    ),
)
PASSES_DIFFER = (
    Phrase(
        "If you pass {other}, {worse}; if you pass {best}, {better}.",
        "Ако предадеш {other}, {worse}, а ако предадеш {best} – {better}.",
    ),
    Phrase(
        "If you pass {other}, {worse} (against {better} with {best}), and {also} "
        "(against {also_better}).",
        "Ако предадеш {other}, {worse} (срещу {better} при {best}) и {also} (срещу {also_better}).",
    ),
)
OUTCOMES = {
    "queen": Phrase("you take the {QS} {n:time|times} in 100", "вземаш {QS} {n:път|пъти} от 100"),
    "hearts": Phrase("you end with {n} hearts on average", "събираш средно {n} купи"),
    "points": Phrase("you take {n} points on average", "вземаш средно {n} точки"),
    "jack": Phrase("you get the {JD} {n:time|times} in 100", "вземаш {JD} {n:път|пъти} от 100"),
    "own_moon": Phrase(
        "you shoot the moon {n:time|times} in 100", "стреляш по луната {n:път|пъти} от 100"
    ),
    "rival_moon": Phrase(
        "someone else shoots the moon {n:time|times} in 100",
        "друг стреля по луната {n:път|пъти} от 100",
    ),
    "stuck": Phrase(
        "you end up stuck on lead {n:time|times} in 100",
        "последните ръце остават все за теб {n:път|пъти} от 100",
    ),
    "rival_points": Phrase(
        "{name} scores {n} points on average", "{name} записва средно {n} точки"
    ),
    "game_lost": Phrase(
        "you lose the game in this deal {n:time|times} in 100",
        "губиш играта още в този рунд {n:път|пъти} от 100",
    ),
}
RIVAL_SPARED = Phrase(
    "your rival {name} gets off with {n} points on average",
    "съперникът ти {name} се измъква средно с {n} точки",
)
MISSED_MOON = {
    "add": Phrase(
        "You could have shot the moon: 0 for you, and 26 for each of the others. The cost counts "
        "their points as well as yours.",
        "Можеше да стреляш по луната: 0 за теб и по 26 за другите. Загубата включва и техните "
        "точки, не само твоите.",
    ),
    "subtract": Phrase(
        "You could have shot the moon: 26 off your score, in place of the points that you took.",
        "Можеше да стреляш по луната: 26 точки по-малко за теб, вместо тези, които взе.",
    ),
}
A_PASS = Phrase("passing {cards}", "предаването на {cards}")
LOSSES = {
    "points": Phrase("{move} cost about {n} points", "{move} струва около {n} точки"),
    "chance": Phrase(
        "{move} cut your chance of winning by about {n:percentage point|percentage points}",
        "{move} намалява шанса ти с около {n:пункт|пункта}",
    ),
}

REASONS = {
    "only_card": Phrase("Nothing else is legal.", "Друг ход няма."),
    "about_equal": Phrase("The cards are about equal here.", "Тук картите са почти равностойни."),
    "unclear": Phrase(
        "No other card is clearly worse.", "Никоя от другите карти не е явно по-лоша."
    ),
    # The queen
    "drops_queen": Phrase(
        "Drop the {QS} while you can: someone else takes this trick.",
        "Дай {QS}, докато можеш: тази ръка отива при друг.",
    ),
    "own_queen": Phrase(
        "Save the {QS} for a discard or a higher spade: here she can win the trick herself.",
        "Пази {QS}, за да я изчистиш или да я дадеш под по-висока пика: "
        "тук тя може сама да вземе ръката.",
    ),
    "invites_queen": Phrase(
        "Stay below the {QS}: the {card} can catch her.",
        "Стой под {QS}: с {card} рискуваш да я вземеш.",
    ),
    "sheds_catcher": Phrase(
        "Get rid of the {card} while it is safe: later it could catch the {QS}.",
        "Отърви се от {card}, докато е безопасно: после може да ти донесе {QS}.",
    ),
    "guards_spades": Phrase(
        "Keep your low spades: they guard the {card} when spades are led.",
        "Задръж ниските пики: те пазят {card}, когато се играе пика.",
    ),
    "flushes_queen": Phrase(
        "Lead a spade below the {QS} to flush her out: it cannot catch her.",
        "Започни с пика под {QS}, за да я изкараш: така тя няма как да падне при теб.",
    ),
    # Following
    "stays_under": Phrase(
        "Duck: stay under the {card}, and the trick is someone else's.",
        "Мини под {card}: така ръката отива при друг.",
    ),
    "ducks_high": Phrase(
        "Duck with the highest card that ducks, and keep the {card} for later.",
        "Мини отдолу с възможно най-високата карта и запази {card} за после.",
    ),
    "leaves_room": Phrase(
        "Play lower than the {card}: leave the others room to take the trick.",
        "Дай по-ниска от {card}, за да могат другите да вземат ръката.",
    ),
    "wins_anyway": Phrase(
        "The trick is yours either way: take it high, and keep the {card} for later.",
        "Ръката и без това е твоя: вземи я с висока карта и запази {card} за после.",
    ),
    "wins_early": Phrase(
        "No points in this trick yet: spend a high card on it, and keep the {card} to duck a "
        "worse one.",
        "В ръката още няма точки: дай висока карта сега и запази {card}, за да избегнеш "
        "по-лоша ръка.",
    ),
    "pays_early": Phrase(
        "Risk a few hearts now rather than more points later: play high, and keep the {card} "
        "as your way out.",
        "По-добре малко купи сега, отколкото повече точки после: дай висока карта и запази "
        "{card}, за да се измъкнеш.",
    ),
    "free_trick": Phrase(
        "Points are barred from the first trick: a free time for a high card.",
        "В първата ръка не се дават точки: удобен миг за висока карта.",
    ),
    "safe_high": Phrase(
        "You play last and the trick has no points: a free time for a high card.",
        "След теб никой не играе, а в ръката няма точки: удобен миг за висока карта.",
    ),
    # Discarding
    "unloads": Phrase(
        "Discard high: if you keep the {card}, it can take a trick with points later.",
        "Изчиствай високите карти: ако задържиш {card}, после може да вземеш ръка с точки.",
    ),
    "sheds_winner": Phrase(
        "Discard the {card}: nobody can beat it, so it can never get you off the lead.",
        "Изчисти {card}: никой няма по-висока, а започнеш ли с тази карта, ръката пак е твоя.",
    ),
    "sheds_higher": Phrase(
        "Get rid of the {card} first: more cards can duck under it, so it is likelier to take "
        "a trick later.",
        "Първо се отърви от {card}: другите имат повече по-ниски от тази боя и после ръката "
        "лесно остава за теб.",
    ),
    "sheds_heart": Phrase(
        "Discard a high heart while you can: the point goes to someone else, and the {card} "
        "cannot win a trick of hearts later.",
        "Изчисти високата купа, докато можеш: точката отива при друг, а после няма да вземеш "
        "купи с {card}.",
    ),
    "keeps_exit": Phrase(
        "Keep the {card} as a way out: others can beat it, so later it can duck or get you off "
        "the lead.",
        "Запази {card}: другите имат по-високи и после с тази карта ще можеш да им оставиш ръката.",
    ),
    "guards_suit": Phrase(
        "Keep your lower {suit} to duck with: without them, the {card} must take a trick sooner.",
        "Пази по-ниските си карти от боята {suit}: свършат ли, ще вземеш ръка с {card}.",
    ),
    "voids_suit": Phrase(
        "Empty a suit: with no {suit}, you can discard when they are led.",
        "Остани без {suit}: така ще можеш да изчистваш, когато се играе тази боя.",
    ),
    # Leading
    "sure_exit": Phrase(
        "Get off the lead with the {card}: no lower card of its suit is left, so someone else "
        "must take it.",
        "Започни с {card}: никой няма по-ниска от тази боя, така че ръката отива при друг.",
    ),
    "sure_winner": Phrase(
        "Do not lead a card that nobody can beat: the {card} takes whatever falls, and you "
        "must lead again.",
        "Не започвай с карта, над която няма по-висока: с {card} вземаш каквото падне и пак си "
        "на ход.",
    ),
    "avoids_void": Phrase(
        "Do not lead a suit that someone lacks: {name} has no {suit}, and can throw points on "
        "the {card}.",
        "Не започвай с боя, която у някого е свършила: {name} няма {suit} и може да изчисти точки "
        "върху {card}.",
    ),
    "leads_low": Phrase(
        "Lead lower: more cards can duck under the {card} and leave you with the trick.",
        "Започни по-ниско: под {card} могат да минат повече карти и ръката да остане за теб.",
    ),
    "fuller_suit": Phrase(
        "The others have more {suit} left: lead a suit that they will follow, not discard on.",
        "Започни с {suit}: другите имат повече от тази боя и ще отговорят, вместо да изчистват.",
    ),
    # Moons
    "stops_moon": Phrase(
        "{name} has every point so far: take one, and the moon is stopped.",
        "Всички точки дотук са у {name}: вземи една, за да спреш луната.",
    ),
    "splits_points": Phrase(
        "{name} has every point so far: give one to someone else, to stop the moon.",
        "Всички точки дотук са у {name}: дай една на друг, за да спреш луната.",
    ),
    "contests_moon": Phrase(
        "If you keep ducking, someone may shoot the moon: try to take this trick.",
        "Ако все минаваш отдолу, някой може да стреля по луната: опитай да вземеш тази ръка.",
    ),
    "keeps_stopper": Phrase(
        "Save the {card} as a stopper: it can take a point from whoever goes for the moon.",
        "Запази {card}: с тази карта можеш да вземеш точка и да спреш чужда луна.",
    ),
    "guards_stopper": Phrase(
        "Keep a lower heart beside the {card}, so that it lasts until it can stop a moon.",
        "Дръж по-ниска купа до {card}, за да ти остане с какво да спреш чужда луна.",
    ),
    "shoots_moon": Phrase(
        "Go for the moon: it comes off more often than not.",
        "Стреляй по луната: в повечето случаи се получава.",
    ),
    "holds_points": Phrase(
        "You could shoot the moon, but the {card} may let someone else take a point.",
        "Можеш да стреляш по луната, но с {card} точка може да отиде при друг.",
    ),
    "loses_early": Phrase(
        "You could shoot the moon: get rid of the weak {card} now, while the trick has no points.",
        "Можеш да стреляш по луната: отърви се от {card} сега, докато в ръката няма точки.",
    ),
    "keeps_winner": Phrase(
        "You could shoot the moon: keep the {card}, to win a trick with it later.",
        "Можеш да стреляш по луната: запази {card}, за да вземеш ръка по-късно.",
    ),
    "keeps_control": Phrase(
        "You could shoot the moon: fewer cards beat the {card}, so it helps you to stay in "
        "control.",
        "Можеш да стреляш по луната: над {card} има по-малко карти и по-лесно ще вземеш ръката.",
    ),
    # The jack
    "takes_jack": Phrase(
        "Take the {JD}: it is worth ten points off.", "Вземи {JD}: това са десет точки по-малко."
    ),
    "keeps_for_jack": Phrase(
        "Keep the {card}: a high diamond can win you the jack's ten points off.",
        "Запази {card}: с високо каро можеш да вземеш валето и да свалиш десет точки.",
    ),
    # Passing
    "passes_spades": Phrase(
        "Pass your high spades: you have too few low ones to guard them.",
        "Нямаш достатъчно ниски пики, за да пазиш високите: по-добре ги предай.",
    ),
    "keeps_guards": Phrase(
        "Keep the spades below the {QS}: they are your cover when spades are led.",
        "Не предавай ниските пики: пазят те от {QS}, когато се играе пика.",
    ),
    "keeps_queen": Phrase(
        "With this many low spades, the {QS} is safest in your own hand.",
        "С толкова ниски пики е най-безопасно {QS} да остане у теб.",
    ),
    "passes_high": Phrase(
        "Pass high cards, and keep low ones such as the {card} to duck with.",
        "Предавай високи карти, а ниските като {card} пази, за да минаваш отдолу.",
    ),
    "passes_bare": Phrase(
        "Pass the {card}: a high card is most dangerous with few low ones of its suit.",
        "Предай {card}: високата карта е най-опасна, когато нямаш ниски от боята ѝ.",
    ),
    "passes_hearts": Phrase(
        "Pass high hearts such as the {card}: when hearts are led, they win tricks full of points.",
        "Предавай високи купи като {card}: когато се играе купа, те вземат ръце, пълни с точки.",
    ),
    "passes_loser": Phrase(
        "You could shoot the moon: pass the {card}, since a low heart lets someone else take a "
        "point.",
        "Можеш да стреляш по луната: предай {card}, защото с ниска купа изпускаш точка.",
    ),
    # The end of the game
    "hits_leader": Phrase(
        "{name} is the rival to beat: steer the points there.",
        "Най-опасният ти съперник е {name}: насочвай точките натам.",
    ),
    "wastes_points": Phrase(
        "Points are wasted on {name}: the rival to beat is the one with the lowest total.",
        "Няма полза точките да отиват при {name}: гони съперника с най-малък сбор.",
    ),
    "prolongs_game": Phrase(
        "You are not ahead: keep points off {name}, or the game may end too soon.",
        "Не водиш: пази {name} от точки, иначе играта може да свърши твърде рано.",
    ),
    "ends_game": Phrase(
        "You are ahead: give {name} the points that end the game.",
        "Водиш: дай на {name} точките, с които играта свършва.",
    ),
}

NOTHING_TO_REVIEW = Phrase("No deal is finished yet.", "Още няма завършен рунд.")
RETRY_DONE = Phrase("The deal, tried again", "Рундът, изигран отново")
FIRST_TIME = Phrase("First time", "Първия път")
THIS_TIME = Phrase("This time", "Този път")
RETRY_BETTER = Phrase("{n:point|points} better this time!", "Този път с {n:точка|точки} по-добре!")
RETRY_WORSE = Phrase("{n:point|points} worse this time.", "Този път с {n:точка|точки} по-зле.")
RETRY_SAME = Phrase("The same score as the first time.", "Същият резултат като първия път.")
NOT_COUNTED = Phrase(
    "Practice does not count in your record.", "Тренировката не влиза в статистиката."
)
END_PRACTICE = Phrase("End the practice", "Край на тренировката")
PUZZLES_WAIT = Phrase(
    "Puzzles to solve: {n} (in the menu: {word}).", "Задачи за решаване: {n} (в менюто: „{word}“)."
)
EXPORTED = Phrase(
    "Saved as {json} and {deals} in {folder}", "Записано като {json} и {deals} в {folder}"
)
