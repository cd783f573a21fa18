"""Who plays what, and the choices of the page's new-game form."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace

from mausgetrixt_hw.base.json_values import one_of, whole
from mausgetrixt_hw.events import Json
from mausgetrixt_hw.games.registry import GAMES, OWN_SETTINGS
from mausgetrixt_hw.garden.house_rules import PRESETS
from mausgetrixt_hw.garden.options import MOST_GOATS, Roller
from mausgetrixt_hw.garden.rules import HouseRules
from mausgetrixt_hw.settings import Settings, head_count
from mausgetrixt_hw.sim.players.garden import GOAT_PLAYERS, MOUSE_PLAYERS

HUMAN, COMPUTER = "human", "computer"
CONFIGURED = "configured"


@dataclass(frozen=True)
class Seats:
    """The game that the page's table plays, and which sides are people."""

    game: str
    goats: int
    players: int
    rules: str
    goat_side: str = HUMAN
    mouse_side: str = "random"
    rivals: str = HUMAN  # of Mouse Trap's first player
    roller: Roller = Roller.PLAYERS
    own: Mapping[str, str] = field(default_factory=dict)  # the games' own settings

    @classmethod
    def first(cls, settings: Settings) -> "Seats":
        """A newcomer is a goat, against the computer, so that there is nothing to set up."""
        own = {name: setting.value_in(settings.own) for name, setting in OWN_SETTINGS.items()}
        seats = cls(settings.game, settings.goats, settings.players, name_of(settings.rules), own=own)
        seats = replace(seats, roller=settings.who_rolls)
        if "goats" in settings.configured:
            return seats
        return replace(seats, goats=seats.taken_by(settings.names).goats)

    def taken_by(self, names: Sequence[str]) -> "Seats":
        """Where the computer is the mouse player, that child is a goat too, if there is room."""
        return replace(self, **head_count(names, computer_hides=self.mouse_side != HUMAN))

    def as_json(self) -> Json:
        """As the page's form has them, and as `changed` takes them."""
        return {key: value for key, value in asdict(self).items() if key != "own"} | dict(self.own)

    def changed(self, message: Json) -> "Seats":
        """Raises UserError."""
        return Seats(
            game=one_of(message, "game", GAMES, self.game),
            goats=whole(message, "goats", 1, MOST_GOATS, self.goats),
            players=whole(message, "players", 2, 4, self.players),
            rules=one_of(message, "rules", (*PRESETS, CONFIGURED), self.rules),
            goat_side=one_of(message, "goat_side", (HUMAN, *GOAT_PLAYERS), self.goat_side),
            mouse_side=one_of(message, "mouse_side", (HUMAN, *MOUSE_PLAYERS), self.mouse_side),
            rivals=one_of(message, "rivals", (HUMAN, COMPUTER), self.rivals),
            roller=one_of(message, "roller", tuple(Roller), self.roller),
            own={
                name: one_of(message, name, OWN_SETTINGS[name].values, now) for name, now in self.own.items()
            },
        )

    def settings(self, configured: Settings) -> Settings:
        """Raises UserError."""
        rules = replace(PRESETS.get(self.rules, configured.rules), lost=configured.rules.lost)
        table = replace(configured, game=self.game, goats=self.goats, players=self.players)
        return replace(table, rules=rules, roller=self.roller, own=self.own)


def name_of(rules: HouseRules) -> str:
    plain = replace(rules, lost=())
    return next((name for name, preset in PRESETS.items() if preset == plain), CONFIGURED)
