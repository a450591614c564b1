"""What a room may be set up with."""

from content.guides.models import Twist


def published_twists(game: str) -> list[Twist]:
    """The game's twists in the editors' order, read afresh so that an edit shows at once."""
    return list(Twist.objects.public().filter(guide__slug=game))
