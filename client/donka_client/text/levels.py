"""The bots' eight levels."""

from donka_client.text.phrase import Phrase

LEVEL_NAMES = {
    1: Phrase("Chick", "Пиленце"),
    2: Phrase("Bunny", "Зайче"),
    3: Phrase("Hedgehog", "Таралеж"),
    4: Phrase("Cat", "Котка"),
    5: Phrase("Fox", "Лисица"),
    6: Phrase("Wolf", "Вълк"),
    7: Phrase("Bear", "Мечка"),
    8: Phrase("Lion", "Лъв"),
}
LEVEL = Phrase("level {n} ({name})", "ниво {n} ({name})")
