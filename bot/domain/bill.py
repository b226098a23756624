"""A bill, its tip, and shares that add up to the cent."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

CENT = Decimal("0.01")
LARGEST = 10**12
MOST_PEOPLE = 1000


@dataclass(frozen=True)
class Bill:
    amount: Decimal
    tip_percent: Decimal = Decimal(0)
    tip_amount: Decimal = Decimal(0)
    coin: Decimal = CENT

    @property
    def payable(self) -> bool:
        sums = self.amount, self.tip_amount
        in_range = self.amount > 0 and max(sums) < LARGEST and self.tip_percent <= 100
        return in_range and not any(money % self.coin for money in sums)

    @property
    def tip(self) -> Decimal:
        tip = self.amount * self.tip_percent / 100 + self.tip_amount
        return tip.quantize(self.coin, ROUND_HALF_UP)

    @property
    def total(self) -> Decimal:
        return self.amount + self.tip

    def shares(self, people: int) -> list[Decimal]:
        """Largest first: the coins that are left over go one each."""
        each, over = divmod(int(self.total / self.coin), people)
        return [(each + (person < over)) * self.coin for person in range(people)]
