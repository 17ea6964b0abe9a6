"""The majority baseline has nothing to set."""

from sentihop.settings import Settings


class FamilySettings(Settings):
    pass
