"""Putting one person's work in the middle of another's request."""

from reldens_admin.workspace.models import Workspace


def just_before_the_lock(monkeypatch, rival):
    """Run `rival` once, as if it had won the lock that is next asked for."""
    locked = Workspace.locked

    def after_the_rival():
        monkeypatch.setattr(Workspace, "locked", locked)
        rival()
        return locked()

    monkeypatch.setattr(Workspace, "locked", after_the_rival)
