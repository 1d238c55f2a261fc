"""A side on Auto remembers what a blessing is worth on each friend, and must notice when that changes."""

from tests.support import bare


def test_each_of_a_side_blesses_a_friend_who_is_not_blessed_yet():
    table = bare.started()
    table.house_rules(turns="sides")
    table.setup(
        "/monster add name:Priest hp:30 count:5",
        "/ability add target:monsters name:Bless modifies:attacks +1d4 until:3 rounds",
        "/fight start",
        "/next auto:True",
    )
    assert all(table.conditions(f"Priest {number}") == {"bless"} for number in range(1, 6))
