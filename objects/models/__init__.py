from objects.models.objects import GameObject, ObjectPart, ObjectType, Respawn
from objects.models.parts import Animation, Asset, ObjectSkill, ObjectStat, Reward
from objects.models.trade import Price, SaleReward, StockItem

__all__ = [
    "Animation",
    "Asset",
    "GameObject",
    "ObjectPart",
    "ObjectSkill",
    "ObjectStat",
    "ObjectType",
    "Price",
    "Respawn",
    "Reward",
    "SaleReward",
    "StockItem",
]
