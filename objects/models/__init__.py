from objects.models.lookups import Item, RewardModifier, Skill, Stat, Target
from objects.models.objects import GameObject, ObjectPart, ObjectType, Respawn
from objects.models.parts import Animation, Asset, ObjectSkill, ObjectStat, Reward
from objects.models.trade import Price, SaleReward, StockItem

__all__ = [
    "Animation",
    "Asset",
    "GameObject",
    "Item",
    "ObjectPart",
    "ObjectSkill",
    "ObjectStat",
    "ObjectType",
    "Price",
    "Respawn",
    "Reward",
    "RewardModifier",
    "SaleReward",
    "Skill",
    "Stat",
    "StockItem",
    "Target",
]
