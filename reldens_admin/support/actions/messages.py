"""Kicks and notices. They change no row, so only the plugin can do them."""

from django import forms

from reldens_admin.support.actions.kind import Case, Kind, Plan
from reldens_admin.support.actions.rows import GameRows


class _PluginKind(Kind):
    writes = needs_logout = False

    @classmethod
    def hindrance(cls, case: Case) -> str:
        needed = "Kicks and notices need the game plugin, and it is not running."
        return "" if case.plugin.is_running else needed


class Kick(_PluginKind):
    slug, title = "kick", "Kick"

    def plan(self, rows: GameRows) -> Plan:
        note = "The game saves the player and closes the connection. They can log in again at once."
        return Plan(f"Kick {self.case.person}", notes=[note])

    def tell_game(self) -> None:
        self.case.plugin.kick(self.case.person)


class Notice(_PluginKind):
    slug, title = "notice", "Send a notice"

    text = forms.CharField(max_length=300, widget=forms.Textarea({"rows": 3}))

    def clean_text(self) -> str:
        return " ".join(self.cleaned_data["text"].split())

    def plan(self, rows: GameRows) -> Plan:
        note = "It appears in the chat. It cannot be taken back."
        return Plan(f"Tell everyone online: “{self.cleaned_data['text']}”", notes=[note])

    def tell_game(self) -> None:
        self.case.plugin.announce(self.cleaned_data["text"])
