"""What the addresses of the support pages name."""

from django.http import Http404

from reldens_admin.sync.models import Environment
from reldens_admin.sync.queries import connected


def environment_or_404(environment_id: int) -> Environment:
    for environment in connected():
        if environment.pk == environment_id:
            return environment
    raise Http404("No such environment is connected to a database.")
