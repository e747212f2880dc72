"""The endpoints that publish, and that say what a running game has made of it."""

from django.contrib.auth.models import User
from ninja import Field, Router, Schema
from ninja.errors import AuthorizationError, HttpError
from pydantic import ConfigDict

from reldens_admin.api.auth import Bearer, Request
from reldens_admin.api.models import Access
from reldens_admin.api.responses import errors
from reldens_admin.live import asking, one_setting
from reldens_admin.sync import environments, releases
from reldens_admin.sync.courier import When
from reldens_admin.sync.merge.conflicts import Conflicts
from reldens_admin.sync.models import Environment
from reldens_admin.sync.publish import publish
from reldens_admin.sync.publish.plan import Plan
from reldens_admin.sync.publish.rollback import Rollback
from reldens_admin.sync.publish.shipment import Shipment

router = Router(tags=["Publishing"], auth=Bearer(Access.PUBLISH))


class Order(Schema):
    model_config = ConfigDict(extra="forbid")

    to: str = Field("", description="The environment. By default, the pulled one.")
    confirm: str = Field("", description="A protected environment's name, once more.")
    when: When | None = Field(None, description="When rooms that have players are made again.")


class PublishOrder(Order):
    name: str = Field("", description="Of the release that the pending changes become.")
    released: bool = Field(False, description="Leave the pending changes out.")


class SendOrder(Order):
    setting: str = Field(description="Its whole path, such as server/rooms/data/sendAll.")


class Done(Schema):
    state: str = Field(
        description="live, waiting, restart, failed, stopped or sent, as the plugin reports; "
        "no-plugin; or unchanged, if there was nothing to do."
    )
    message: str
    notes: list[str] = []


class Publication(Schema):
    title: str
    state: str
    message: str


class Running(Schema):
    processes: int = Field(description="How many are running with the plugin.")
    online: int
    rooms: dict[str, int] = Field(description="The open rooms, with their numbers of players.")
    publishes: list[Publication] = Field(description="The last, and any that is not live yet.")


def _writable(request: Request, order: Order) -> Environment:
    environment = environments.named(order.to)
    owner = User.objects.filter(pk=request.auth.owner_id or 0).first()
    if environment.is_protected and owner and not owner.has_perm("workspace.publish_protected"):
        raise AuthorizationError(
            message=f"{environment} is protected, and this token's maker may not publish to it."
        )
    if environment.is_protected and order.confirm != environment.name:
        raise HttpError(422, f"{environment} is protected. Send its name in confirm too.")
    return environment


def _done(shipment: Shipment, notes: list[str]) -> Done:
    if outcome := shipment.courier.outcome():
        return Done(state=outcome.state, message=str(outcome), notes=notes)
    return Done(state="no-plugin", message=shipment.restart_advice, notes=notes)


@router.post("/publish", url_name="publish", response={200: Done, **errors(400, 409)})
def publish_changes(request: Request, order: PublishOrder) -> Done:
    """What `publish --yes` does. It waits a few seconds for the running game's answer."""
    choose = releases.nothing if order.released else releases.everything
    try:
        environment = _writable(request, order)
        plan = Plan.make(environment, choose=choose, name=order.name, author=request.auth)
    except Conflicts as error:
        raise HttpError(409, str(error)) from None
    if plan.is_empty and plan.shipment.visit.source.is_live:
        return Done(state="unchanged", message=str(plan.obstacle))
    plan.shipment.courier.choose(order.when)
    return _done(plan.shipment, publish(plan, author=request.auth, typed=order.confirm))


@router.post("/rollback", url_name="rollback", response={200: Done, **errors(400)})
def roll_back(request: Request, order: Order) -> Done:
    """Take back the environment's last release. Each call takes back one more."""
    rollback = Rollback.make(_writable(request, order))
    rollback.shipment.courier.choose(order.when)
    return _done(rollback.shipment, rollback.run(typed=order.confirm))


@router.post("/send", url_name="send", response={200: Done, **errors(400, 404)})
def send_setting(request: Request, order: SendOrder) -> Done:
    """Send the workspace's value of one setting, alone."""
    row = one_setting.workspace_row(order.setting)
    shipment = one_setting.shipment_of(row, _writable(request, order))
    shipment.courier.choose(order.when)
    notes = one_setting.send(shipment, typed=order.confirm)
    return _done(shipment, notes) if shipment.changes else Done(state="unchanged", message=notes[0])


@router.get(
    "/running", url_name="running", auth=Bearer(Access.READ), response={200: Running, **errors()}
)
def running(request: Request, to: str = "") -> Running:
    """What the plugin of an environment reports. By default, of the pulled one."""
    game = asking.read_game(environments.named(to))
    return Running(
        processes=len(game.running),
        online=game.online_count,
        rooms=dict(game.open_rooms),
        publishes=[Publication(title=p.title, state=p.state, message=str(p)) for p in game.news],
    )
