from django.dispatch import Signal

# category_list: CategoryList. Its owner changed a list that is public or in review.
# Sent inside the change's transaction, with the list's row locked.
review_needed = Signal()
