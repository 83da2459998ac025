from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("store", "0006_discord_channels")]

    operations = [migrations.AddField(model_name="claim", name="player", field=models.TextField(default=""))]
