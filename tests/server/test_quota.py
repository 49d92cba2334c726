import pytest

from donka_protocol.errors import Refusal
from donka_server.net.quota import Quota


async def test_an_address_is_remembered_until_it_has_rested_however_many_others_come(mock_clock):
    quota = Quota("new tables", burst=1, every=60)
    quota.charge("first")
    for other in range(20_000):
        quota.charge(str(other))
    with pytest.raises(Refusal, match="new tables from one address"):
        quota.charge("first")
    mock_clock.jump(61)
    quota.charge("first")
