from django.dispatch import Signal

# room_keys: set[int]. Words shown in these rooms were hidden, restored or erased.
phrases_changed = Signal()
