"""What only the terminal's displays say."""

from donka_client.text.phrase import Phrase

NO_LONGER_OFFERED = Phrase("Number {n} is no longer on offer.", "Номер {n} вече не е в списъка.")
