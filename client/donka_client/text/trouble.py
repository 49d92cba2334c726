"""The one exception that is meant for the player."""

from donka_client.text.phrase import Phrase
from donka_client.text.words import Words


class Trouble(Exception):
    """Something that the player should hear of, in their own language."""

    is_final = False
    """Whether the server has turned the player away, so that trying again is of no use."""

    def __init__(self, phrase: Phrase, **values: object) -> None:
        super().__init__(phrase.en)
        self.phrase, self.values = phrase, values

    def explain(self, t: Words) -> str:
        return t(self.phrase, **self.values)
