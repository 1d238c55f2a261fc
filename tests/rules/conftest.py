import pytest

from tests.support import bare


@pytest.fixture
def wounds():
    return bare.started("wounds")


@pytest.fixture
def injuries():
    return bare.started("injuries")


@pytest.fixture(params=["wounds", "injuries"])
def either(request):
    return bare.started(request.param)


@pytest.fixture
def fight(either):
    """It is Wren's turn, then Tam's, then that of the Ogre, who has 50 HP and armour 12."""
    either.setup("/monster add name:Ogre hp:50 armour:12", "/fight start")
    return either
