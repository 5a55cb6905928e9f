//! Whole numbers of any size, which cost no allocation while they fit in a word.

use num_bigint::{BigInt, Sign};

/// A number is `Large` only if it is no `i64`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Integer {
    Small(i64),
    Large(Box<BigInt>),
}

use Integer::{Large, Small};

impl From<i128> for Integer {
    #[inline]
    fn from(number: i128) -> Self {
        i64::try_from(number).map_or_else(|_| Large(Box::new(number.into())), Small)
    }
}

impl From<BigInt> for Integer {
    fn from(number: BigInt) -> Self {
        i64::try_from(&number).map_or_else(|_| Large(Box::new(number)), Small)
    }
}

impl Integer {
    pub(crate) const ZERO: Self = Small(0);

    pub(crate) fn is_zero(&self) -> bool {
        matches!(self, Small(0))
    }

    pub(crate) fn to_i64(&self) -> Option<i64> {
        if let Small(number) = self { Some(*number) } else { None }
    }

    pub(super) fn to_big(&self) -> BigInt {
        match self {
            Small(number) => (*number).into(),
            Large(number) => (**number).clone(),
        }
    }

    /// The absolute value of a small number. Larger ones get larger results, in their order.
    pub(super) fn magnitude(&self) -> u128 {
        match self {
            Small(number) => number.unsigned_abs().into(),
            Large(number) => {
                let leading = u64::try_from(number.magnitude() >> (number.bits() - 64));
                u128::from(number.bits()) << 64 | u128::from(leading.unwrap_or(u64::MAX))
            }
        }
    }

    /// About the words of memory that it takes, and so the work of adding it.
    pub(super) fn words(&self) -> u64 {
        match self {
            Small(_) => 1,
            Large(number) => 8 + number.bits() / 64,
        }
    }

    /// This number less `times` times `other`.
    #[inline]
    pub(super) fn less(&self, times: &Self, other: &Self) -> Self {
        match (self, times, other) {
            (&Small(own), &Small(times), &Small(other)) => {
                (i128::from(own) - i128::from(times) * i128::from(other)).into()
            }
            (_, _, Small(0)) | (_, Small(0), _) => self.clone(),
            (_, Small(small), Large(large)) | (_, Large(large), Small(small)) => {
                (self.to_big() - &**large * small).into()
            }
            _ => (self.to_big() - times.to_big() * other.to_big()).into(),
        }
    }

    /// The whole number nearest to this one over `divisor`, which must not be 0.
    pub(super) fn nearest_quotient(&self, divisor: &Self) -> Self {
        match (self, divisor) {
            (&Small(own), &Small(divisor)) => {
                let (own, divisor) = (i128::from(own), i128::from(divisor));
                ((own + own.signum() * (divisor.abs() / 2)) / divisor).into()
            }
            _ => nearest_quotient(&self.to_big(), &divisor.to_big()).into(),
        }
    }
}

/// The whole number nearest to `number` over `divisor`, which must not be 0.
pub(super) fn nearest_quotient(number: &BigInt, divisor: &BigInt) -> BigInt {
    let sign = if number.sign() == Sign::Minus { Sign::Minus } else { Sign::Plus };
    (number + BigInt::from_biguint(sign, divisor.magnitude() >> 1)) / divisor
}
