from django.dispatch import Signal

# category_list: CategoryList. Its owner changed a list that is public or in review.
# Sent inside the change's transaction, with the list's row locked.
review_needed = Signal()

# instance: CategoryList. Sent inside the transaction that hides it, before its rows are removed.
list_deleted = Signal()
