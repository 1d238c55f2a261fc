"""What happened to the table as a whole, in words."""

from bot.model import events as e
from bot.model.campaign import Campaign
from bot.views import recap, terms
from bot.views.markdown import bold, escape, few, person


def lines(campaign: Campaign, event: e.TableEvent) -> list[str]:
    match event:
        case e.DamageRolled():
            return (
                []
                if event.working == str(event.total)
                else [f"🎲 {escape(event.working)} = **{event.total}**"]
            )
        case e.RoundEnded():
            return [f"__End of round {event.round}__"]
        case e.TurnBegan():
            return [f"Round {event.round}: the turn of {few(who.name for who in event.actors) or 'nobody'}"]
        case e.TimePassed():
            return [f"⏳ **Time passes: {terms.span(event.rounds)}**"]
        case e.FightStarted():
            return ["### ⚔️ Roll for initiative"]
        case e.FightEnded():
            return recap.lines(event)
        case e.Reverted():
            whom = f" for {few(who.name for who in event.subjects)}" if event.subjects else ""
            return [f"{'↪️ **Redid**' if event.redo else '↩️ **Undid**'} /{escape(event.command)}{whom}"]
        case e.Started():
            verb = "was imported" if event.imported else "begins"
            return [f"{bold(event.name)} {verb}, under the {bold(event.rules)} rules."]
        case e.SettingChanged():
            return [f"Setting {bold(event.name)}: {escape(event.old)} → {bold(event.new)}"]
        case e.GmChanged():
            return [
                f"{person(campaign.user_at(event.seat))} is {'now' if event.added else 'no longer'} a GM."
            ]
        case e.TableChanged():
            whose = "this campaign's own" if event.custom else "the built-in"
            return [f"Warwounds are now told from {whose} table."]
        case e.TemplateChanged():
            fate = "saved: give its name to `/monster add`" if event.saved else "forgotten"
            return [f"Template {bold(event.name)} is {fate}."]
