"""The rows themselves are rewritten by `store.upgrading`, once this has had a copy of the database made."""

from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("store", "0002_safe_keeping")]

    operations = [
        migrations.AlterField("command", "format", models.PositiveSmallIntegerField(default=2)),
        migrations.AlterField("snapshot", "format", models.PositiveSmallIntegerField(default=2)),
    ]
