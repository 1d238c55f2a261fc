"""What happened to a creature, in words. A line that starts in lower case reads on from its name."""

from bot.model import events as e
from bot.model.campaign import Campaign
from bot.model.creature import Cause, Warwound
from bot.views import rolls, terms
from bot.views.markdown import bold, counted, escape, number, person, told

CAUSES: dict[Cause, str] = {
    "wounds": "more wounds than the body can bear",
    "life": "a failed LIF check",
    "fumble": "a critical failure on a LIF check",
    "finished": "finished while helpless",
    "injury": "a lethal injury",
    "massive": "one hit of twice the maximum",
    "slain": "brought to 0 HP",
    "blood loss": "loss of blood",
    "gm": "by the GM's word",
}

_PHRASES = {
    "removed": "is gone",
    "left fight": "leaves the fight",
    "turn ended": "ends the turn",
    "easy turn ended": "ends the turn without strain",
    "helpless": "Unconscious: quick attacks count as a critical hit and a telling blow, and provoke threat",
    "finished": "is finished off: a full-round action, which provokes threat",
    "body struck": "is Dead already; the blow strikes the body",
    "too late": "Help comes too late",
    "revived": "is **revived**",
    "not revived": "does not wake",
    "returned": "has **returned from death**",
    "first aid": "gets first aid",
    "bleed ended": "Bleed ends",
    "blood loss ended": "Ongoing Blood Loss ends",
    "return stopped": "will not return from death",
    "no stamina": "has no Stamina to burn, and regains no HP",
    "no rest": "gains nothing while Mostly Dead",
    "temp kept": "The larger pool already held stays",
    "choice owed": "The wound heals badly",
    "not recovered": "recovers no wounds",
}

_STEPS = {
    "half": "halved",
    "reduction": "reduced",
    "resistance": "resisted",
    "immunity": "immune",
    "temp": "past Temp",
}


def lines(campaign: Campaign, event: e.CreatureEvent, *, exact: bool) -> list[str]:
    """Deaths and the closing change of HP are laid out by `block`."""
    match event:
        case e.Hit():
            return [_hit(event)]
        case e.CheckRolled():
            return [rolls.rolled(event)]
        case e.ChecksCalled():
            return [rolls.called(event)]
        case e.Counted():
            label = f"{bold(event.subject)}, boxes" if event.subject else terms.COUNTERS[event.counter]
            return [f"{label} {event.old} → **{event.new}**{_aside(event.reason)}"]
        case e.Happened(what=what) | e.Noted(what=what):
            return [_PHRASES[what]]
        case e.Healed():
            return [_healed(event, exact=exact)]
        case e.Bled():
            return [f"bleeds for **{event.taken}**"]
        case e.ConcentrationBroken():
            return [f"Concentration breaks: {event.damage} damage is over HV {event.hv}"]
        case e.TempGranted():
            lasting = ", lasting through rests" if event.lasting else ""
            gain = f"gains **{event.amount}** temporary HP{_for(event.rounds)}{lasting}"
            return [gain + _working(event.working, event.amount)]
        case e.Rested():
            return [f"takes a {'long' if event.long else 'short'} rest"]
        case e.Moved():
            verb = "hustles" if event.pace == "hustle" else "sprints"
            return [f"{verb} up to **{counted(event.squares, 'square')}**" if exact else verb]
        case e.Joined():
            total = f"joins at initiative **{number(event.total)}**{_working(event.working, event.total)}"
            return [total if exact else "joins the fight"]
        case e.ConditionChanged():
            name = terms.condition(event.name)
            return [f"is {'now' if event.held else 'no longer'} **{name}**{_for(event.rounds)}"]
        case e.EffectChanged():
            return [f"{'gains' if event.held else 'loses'} {terms.effect(event.effect)}{_for(event.rounds)}"]
        case e.DefenceChanged():
            return [f"{'gains' if event.held else 'loses'} {terms.defence(event.defence)}"]
        case e.ReturnDue():
            return [f"Regenerating: returns in 1d4 = **{counted(event.hours, 'hour')}**"]
    return _lasting_harm(event) or _roster(campaign, event, exact=exact)


def _lasting_harm(event: e.CreatureEvent) -> list[str]:
    match event:
        case e.Injured(injury=injury):
            # A simple monster's has no telling: its death says it all.
            return [f"takes a {terms.injury(injury)}", told(injury.telling)] if injury.telling else []
        case e.InjuryHealed():
            mark = ["It leaves a lasting mark", told(event.mark)] if event.mark else []
            return [f"is healed of {bold(event.name)}", *mark]
        case e.Scarred(warwound=warwound):
            kind = "a scar" if warwound.kind == "scar" else f"a {warwound.kind} warwound"
            rolled = [f"🎲 {escape(event.working)}"] if event.working else []
            return [f"takes {kind}: {bold(warwound.name)}", *rolled, told(warwound.telling), *_note(warwound)]
        case e.LimbFitted(warwound=warwound):
            return [
                f"has a new {escape(warwound.limb)}: {bold(warwound.replacement)}",
                told(warwound.fitting),
            ]
        case e.NoteChanged(warwound=warwound):
            return [f"Note on {bold(warwound.name)}: {escape(warwound.note or 'none')}"]
        case e.Erased():
            return [f"is rid of {bold(event.name)}"]
        case e.Spoke():
            return ["has last words", told(f"“{event.words}”")]
    return []


def _roster(campaign: Campaign, event: e.CreatureEvent, *, exact: bool) -> list[str]:
    formula = []
    if isinstance(event, e.Added | e.Edited) and event.formula:
        formula = [f"Total HP: {terms.formula(event.formula, event.level)}"]
    match event:
        case e.Added():
            arrival = f"arrives with **{event.hp} HP**{_working(event.working, event.hp)}"
            return [arrival, *formula] if exact else ["appears"]
        case e.Edited():
            return [
                *(f"{_option(name)} {escape(old)} → {bold(new)}" for name, old, new in event.changes),
                *formula,
            ]
        case e.Assigned():
            player = person(campaign.user_at(event.seat))
            return [f"is now the usual character of {player}" if event.active else f"is played by {player}"]
        case e.Revealed():
            return [
                {"hidden": "is now hidden", "seen": "is in sight", "open": "is an open book"}[event.sight]
            ]
        case e.Renamed():
            return [f"was called {escape(event.old)}"]
        case e.Cleared():
            return ["is cleared away"]
    return []


def _hit(hit: e.Hit) -> str:
    kind = escape(hit.blow.type) or "damage"
    source = f" from {escape(hit.blow.by)}" if hit.blow.by else " as a hazard" if hit.blow.hazard else ""
    steps = "".join(f", {_STEPS[step]}: {left}" for step, left in hit.steps)
    return f"takes **{hit.taken}** {kind}{source}{f' ({hit.amount}{steps})' if steps else ''}"


def _healed(event: e.Healed, *, exact: bool) -> str:
    if not event.working:
        return "is healed"
    short = f"; {event.gained} reach the maximum" if exact and event.gained < event.amount else ""
    return f"is healed for **{event.amount}**{_working(event.working, event.amount)}{short}"


def _option(name: str) -> str:
    capitals = {"hp": "Full HP", "hit_die": "Hit Die", "hv_bonus": "HV bonus", "blood_loss": "Blood Loss"}
    return capitals.get(name) or (
        name.upper() if name in ("lif", "sdf", "con") else escape(name.replace("_", " ").capitalize())
    )


def _note(warwound: Warwound) -> list[str]:
    return [f"Note: {escape(warwound.note)}"] if warwound.note else []


def _working(working: str, total: int) -> str:
    return "" if working in ("", str(total)) else f": {escape(working)}"


def _aside(reason: str) -> str:
    return f" ({escape(reason)})" if reason else ""


def _for(rounds: int | None) -> str:
    return f" for {counted(rounds, 'round')}" if rounds else ""
