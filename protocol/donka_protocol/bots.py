"""The names that bots go by. The wire carries the Latin form, and a client may show the other."""

NAMES = {
    "Boris": "Борис",
    "Mira": "Мира",
    "Ivo": "Иво",
    "Rada": "Рада",
    "Kiril": "Кирил",
    "Neda": "Неда",
    "Stoyan": "Стоян",
    "Yana": "Яна",
}
