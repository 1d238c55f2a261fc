"""Random play. Monsters' names and numbers are made easy to spot, so that a leak can be."""

import itertools

HEROES = ("Wren", "Tam")
TYPES = ("fire", "slashing", "psychic", "vile", "bleed")


class Improviser:
    def __init__(self, random):
        self.random = random
        self.kinds = (f"Zq{a}{b}x" for a, b in itertools.product("abcdefghijklmnop", repeat=2))

    def command(self, campaign, *, gm):
        pick, chance = self.random.choice, self.random.random
        # A player can name only what they have seen.
        known = [c for c in campaign.creatures.values() if gm or c.sight != "hidden"]
        anyone = pick([c.name for c in known] or ["Nobody"])
        hero = pick(HEROES)
        monster = pick([c.name for c in known if c.monster] or ["Nobody"])
        group = pick([c.group for c in known if c.group and gm] or ["monsters"])
        several = pick([anyone, anyone, hero, "party", "monsters", group, f"{hero}, {anyone}"])
        condition = pick(["prone", "unconscious", "concentrating"])
        effect = pick(["regeneration", "fast-healing", "bleed", "blood-loss"])
        rounds = pick(["", "", " rounds:2"])
        # Where it could land on a monster, a GM's number is a secret.
        secret = "777" if gm and several not in (*HEROES, "party") else "3"
        for_monster = "777" if gm else "3"

        common = [
            f"/damage target:{several} amount:{pick(['3', '2d6', '4d6'])} {pick(TYPES)}",
            f"/damage target:{hero} amount:1d12 by:{pick([anyone, f'{monster} and {anyone}'])}",
            f"/damage target:{hero} amount:{pick(['5', '20'])} hazard:{pick(['True', 'False'])}",
            f"/damage target:{monster} amount:900*100 {pick(TYPES)}",
            f"/heal target:{several} amount:{pick(['1d6', 'hv'])}",
            "/next",
            "/next",
            f"/check target:{hero}",
            f"/recover target:{anyone}{pick(['', f' healer:{hero}'])}",
            f"/revive target:{anyone} healer:{hero}",
            f"/condition add target:{several} condition:{condition}{rounds}",
            f"/condition remove target:{anyone} condition:{pick([condition, 'dead', 'mostly dead'])}",
            f"/effect remove target:{anyone} kind:{effect}",
            f"/temp target:{monster} amount:{for_monster}{rounds}",
            f"/temp target:{hero} amount:4{rounds}",
            f"/move pace:{pick(['hustle', 'sprint'])} target:{anyone}",
            f"/finish target:{anyone}",
            f"/injury treat target:{anyone} boxes:3",
            f"/sheet target:{anyone}",
            f"/odds target:{anyone} amount:1d4",
            f"/log{pick(['', f' target:{anyone}'])}",
            pick(["/party", "/fight show", "/campaign settings", "/privacy"]),
            "/undo",
            "/redo",
        ]
        if not gm or chance() < 0.45:
            return pick(common)
        hiding = pick(["", " hidden:True", " hidden:True", f" group:Zqgroup{pick('ab')}"])
        build = f"count:{pick('12')} simple:{pick(['True', 'False'])}"
        edit = pick(["away:True", "away:False", "hp:9", "hp:30", "blood_loss:5"])
        stats = " lif:777 sdf:777 con:777 resilience:777 initiative:777 speed:777 stamina:777"
        setting = pick(
            [
                "checks value:ask",
                "checks value:auto",
                "turns value:sides",
                "turns value:initiative",
                "strain value:on",
            ]
        )
        return pick(
            [
                *[f"/monster add name:{next(self.kinds)} hp:77777 {build}{hiding}{stats}"] * 3,
                f"/monster reveal target:{monster} level:{pick(['seen', 'hidden'])}",
                f"/monster edit target:{monster} current_hp:{pick(['37777', '0'])}",
                f"/monster edit target:{monster} name:{next(self.kinds)}",
                f"/monster remove target:{monster}",
                f"/monster save target:{monster}",
                f"/effect add target:{monster} kind:{effect} amount:777{rounds}",
                f"/effect add target:{hero} kind:{effect} amount:2{rounds}",
                f"/defence add target:{monster} kind:reduction type:fire amount:777",
                f"/check target:{monster} stat:con bonus:777",
                f"/strain change:{secret} target:{monster if secret == '777' else hero}",
                f"/warwound roll target:{anyone} by:{monster}",
                f"/warwound add target:{monster} warwound:left arm note:777 to hit",
                f"/injury add target:{anyone} severity:{pick(['moderate', 'critical'])} by:{monster}",
                f"/condition add target:{anyone} condition:{pick(['mostly dead', 'dead', 'destroyed'])}",
                f"/character edit target:{hero} {edit}",
                f"/campaign set setting:{setting}",
                "/fight start",
                pick(["/fight start", f"/fight start group:{group}"]),
                f"/fight join target:{several}",
                f"/fight leave target:{anyone}",
                f"/fight order target:{monster} initiative:777",
                f"/fight order target:{hero} initiative:{pick(['-5', '900'])}",
                f"/rest kind:{pick(['short', 'long'])}",
                f"/time amount:{pick('15')} unit:{pick(['rounds', 'hours'])}",
                "/fight end" if chance() < 0.3 else "/next",
                "/undo steps:2",
            ]
        )
