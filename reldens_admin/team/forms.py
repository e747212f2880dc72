from typing import Any

from django import forms
from django.contrib.auth.forms import UserCreationForm, UsernameField
from django.contrib.auth.models import Group, Permission, User

from reldens_admin.team.roles import GRANTS, PERSONAL, Role


def role_of(user: User) -> Role | None:
    if user.is_superuser:
        return Role.ADMINISTRATOR
    names = {group.name for group in user.groups.all()}
    return next((role for role in reversed(GRANTS) if role in names), None)


#: The permissions that no role has, by the tick box that gives each to a person.
PERSONAL_BOXES = dict(
    zip(("sees_email", "reads_private_chat", "publishes_protected"), PERSONAL, strict=True)
)


def is_ticked(user: User, box: str) -> bool:
    return any(granted.codename == PERSONAL_BOXES[box] for granted in user.user_permissions.all())


class MemberForm(forms.ModelForm[User]):
    """One role in place of Django's flags, groups and permissions."""

    role = forms.ChoiceField(choices=Role.choices, widget=forms.RadioSelect, initial=Role.VIEWER)
    sees_email = forms.BooleanField(label="Sees the e-mail addresses of players", required=False)
    reads_private_chat = forms.BooleanField(label="Reads players' private chat", required=False)
    publishes_protected = forms.BooleanField(
        label="Publishes to protected environments",
        help_text="It also takes the Publisher role.",
        required=False,
    )

    class Meta:
        model = User
        fields = ["username", "is_active"]
        field_classes = {"username": UsernameField}
        labels = {"is_active": "Can log in"}
        help_texts = {"is_active": "", "username": "The history shows it beside each change."}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.instance.pk:
            self.initial["role"] = role_of(self.instance)
            for box in PERSONAL_BOXES:
                self.initial[box] = is_ticked(self.instance, box)

    def save(self, commit: bool = True) -> User:
        self.instance.is_staff = True
        self.instance.is_superuser = self.cleaned_data["role"] == Role.ADMINISTRATOR
        return super().save(commit)

    def save_role(self) -> None:
        self.instance.groups.set(Group.objects.filter(name=self.cleaned_data["role"]))
        ticked = [name for box, name in PERSONAL_BOXES.items() if self.cleaned_data[box]]
        self.instance.user_permissions.set(Permission.objects.filter(codename__in=ticked))


class NewMemberForm(MemberForm, UserCreationForm[User]):
    pass
