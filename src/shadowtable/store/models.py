"""The tables of the database."""

import secrets

from django.db import models
from django.utils import timezone

from shadowtable.campaign.upgrades import FORMAT


def new_token() -> str:
    return secrets.token_urlsafe(16)


def new_id() -> str:
    return secrets.token_hex(5)


class Installation(models.Model):
    """There is one."""

    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    gm_token = models.CharField(max_length=40, default=new_token)
    # The systems whose demo has been made, so that a deleted one stays gone.
    demos = models.JSONField(default=list)
    # How it was last served, which is what its links look like.
    port = models.PositiveIntegerField(default=8707)
    lan = models.BooleanField(default=True)
    public_url = models.TextField(default="")


class _InPlay(models.Manager["Campaign"]):
    def get_queryset(self) -> models.QuerySet["Campaign"]:
        return super().get_queryset().filter(whole=True, deleted=None)


class Campaign(models.Model):
    id = models.CharField(primary_key=True, max_length=10, default=new_id)
    name = models.CharField(max_length=80)
    system = models.CharField(max_length=20)
    join_token = models.CharField(max_length=40, unique=True, default=new_token)
    gm_api_token = models.CharField(max_length=40, unique=True, default=new_token)
    created = models.DateTimeField(auto_now_add=True)
    key = models.CharField(
        max_length=64, null=True
    )  # Of the form that made it, so that a double tap makes one.
    copy_of = models.CharField(max_length=10, default="")  # The first campaign of its family.
    deleted = models.DateTimeField(null=True)  # When it went into the trash.
    # Not while its commands are being restored or erased, which is done a few at a time.
    whole = models.BooleanField(default=True)
    edition = models.PositiveBigIntegerField(
        db_default=0, default=0
    )  # Counts the changes to its notes and pictures.

    everything = models.Manager["Campaign"]()
    objects = _InPlay()

    @property
    def family(self) -> str:
        """What a campaign has in common with those that were restored from its backups."""
        return self.copy_of or self.id


class Command(models.Model):
    """What one command did. Rows are only ever added, and the one numbered 0 founds the campaign."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    number = models.PositiveIntegerField()
    key = models.CharField(max_length=120)  # Chosen by the sender, so that a resent command counts once.
    format = models.PositiveSmallIntegerField(default=FORMAT)
    record = models.TextField()
    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["campaign", "number"], name="one_command_per_number"),
            models.UniqueConstraint(fields=["campaign", "key"], name="one_command_per_key"),
        )


class Snapshot(models.Model):
    """The game after the command of this number. Only a cache: the commands rebuild it."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    number = models.PositiveIntegerField()
    format = models.PositiveSmallIntegerField(default=FORMAT)
    document = models.TextField()


class Claim(models.Model):
    """A seat that a player has taken."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    character = models.CharField(max_length=40)
    token = models.CharField(max_length=40, unique=True, default=new_token)
    player = models.TextField(default="")  # The name under which the GM last let someone in to it.

    class Meta:
        constraints = (
            models.UniqueConstraint(fields=["campaign", "character"], name="one_player_per_character"),
        )


class Revoked(models.Model):
    """A join link or a seat's link that must never work again, whichever backup still holds it."""

    token = models.CharField(primary_key=True, max_length=40)
    campaign = models.CharField(max_length=10)  # No foreign key: this outlives the campaign.


class Refusal(models.Model):
    """A sign of someone whom the GM turned away."""

    link = models.CharField(max_length=40)  # The join token, which can move to a restored copy.
    sign = models.TextField()
    at = models.DateTimeField(default=timezone.now)


class Note(models.Model):
    """See `runs.notes.Note`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    key = models.CharField(max_length=40)
    kind = models.CharField(max_length=20)
    owner = models.CharField(max_length=40)
    run = models.CharField(max_length=40)
    place = models.PositiveIntegerField()
    deleted = models.BooleanField()
    title = models.TextField()
    aliases = models.JSONField()
    edited = models.DateTimeField(default=timezone.now)
    links = models.TextField()  # The keys of the names that it links to, one on each line.
    data = models.JSONField()
    folded = models.TextField()  # Its words without letter case, which SQLite ignores only in ASCII.
    text = models.TextField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "key"], name="one_note_per_key"),)


class Version(models.Model):
    note = models.ForeignKey(Note, models.CASCADE)
    written = models.DateTimeField()
    replaced = models.DateTimeField(default=timezone.now)
    text = models.TextField()


class Showing(models.Model):
    """It outlives its note."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    note = models.CharField(max_length=40)
    passage = models.CharField(max_length=40)  # Empty for the whole note.
    audience = models.CharField(max_length=40)
    at = models.DateTimeField(default=timezone.now)
    title = models.TextField()
    pictures = models.JSONField()
    html = models.TextField()


class Picture(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE)
    key = models.CharField(max_length=40)
    run = models.CharField(max_length=40)
    name = models.TextField()  # By which notes show it. A portrait has none.
    name_key = models.TextField()
    format = models.CharField(max_length=10)
    width = models.PositiveIntegerField()
    height = models.PositiveIntegerField()
    size = models.PositiveIntegerField()
    # These come last, because SQLite reads through a row to reach a column.
    face = models.BinaryField()
    content = models.BinaryField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "key"], name="one_picture_per_key"),)


class Remark(models.Model):
    """See `campaign.talk.Remark`."""

    campaign = models.ForeignKey(Campaign, models.CASCADE)
    key = models.CharField(max_length=40)
    at = models.BigIntegerField()
    speaker = models.CharField(max_length=40)
    name = models.TextField()
    to = models.CharField(max_length=40)
    to_name = models.TextField()
    text = models.TextField()
    clock = models.BigIntegerField()
    calendar = models.BigIntegerField()

    class Meta:
        constraints = (models.UniqueConstraint(fields=["campaign", "key"], name="one_remark_per_key"),)
        indexes = (models.Index(fields=["campaign", "id"], name="remarks_in_order"),)


class Screen(models.Model):
    """The link for a TV."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    token = models.CharField(max_length=40, unique=True, default=new_token)


class Channel(models.Model):
    """A campaign's channel on Discord, and how far it has been told the story."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    webhook = models.TextField()  # Its id and token. Empty once Discord has disowned it.
    trouble = models.TextField(default="")
    notice = models.TextField(default="")  # Posted before anything else.
    command = models.PositiveIntegerField()
    showing = models.PositiveBigIntegerField()
    parts = models.PositiveSmallIntegerField(default=0)  # Of that showing, if some are still to come.
