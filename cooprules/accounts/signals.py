"""What `accounts` tells the apps above it. All but one are sent inside the change's transaction."""

from django.dispatch import Signal

# guest: Player, account: Player. Move all that the guest has; the guest is deleted afterwards.
players_merged = Signal()

# player: Player. Sent before an erasure, outside its transaction: remove what is large.
player_leaving = Signal()

# player: Player. Remove or anonymise all that is theirs; the player is deleted afterwards.
player_erased = Signal()

# player_id: int. Some of their sign-ins have ended, so their sockets must be checked again.
sign_ins_ended = Signal()
