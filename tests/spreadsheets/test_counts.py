async def test_a_blank_count_is_one_and_no_other_is_guessed(wounds):
    sheet = b"Name,HP,Group,Count\nImp,5,Gate,\nRat,5,Gate,2\nBat,5,Gate,0\nOwl,5,Gate,about 5"
    said = await wounds.gm("/monster import", file=("gate.csv", sheet))
    assert [name[:3] for name in await wounds.names()] == ["Wre", "Tam", "Imp", "Rat", "Rat"]
    assert len((await wounds.campaign()).templates) == 4
    assert "about 5" in said
