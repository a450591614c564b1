from django.db import models


class Loaded(models.Model):
    """A piece of starter content that this site has been given, whatever became of it."""

    key = models.CharField(max_length=300, primary_key=True)

    def __str__(self) -> str:
        return self.key
