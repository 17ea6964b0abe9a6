"""The settings of ContextAVG."""

from sentihop.models.base.descent import DescentSettings


class FamilySettings(DescentSettings):
    pass
