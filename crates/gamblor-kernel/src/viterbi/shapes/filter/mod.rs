//! Finding the winners of a dense product of doubles in 16 bits: four times the lanes, from a quarter of the memory.
//!
//! A weight is taken relative to the best weight into its target, and a total relative to the best total. Each is then
//! rounded to a whole number of *ticks*, so a sum in ticks is wrong by little more than one tick. A sum that leads all
//! others by more than two ticks is therefore the true winner, and only it is computed again in doubles. Where the lead
//! is less, the target is *in doubt*, and every sum that comes so near is computed again. So the result equals the full
//! product's, to the bit.
//!
//! Ticks saturate at their lower end. That can only overstate a sum, and a target whose best sum lies there is in doubt.
//!
//! Sources are taken in *tiers* of falling keys, and a block of targets stops once no later tier could come near.

mod peaks;
mod product;
mod ticks;
mod tiers;
mod weights;

pub(super) use product::Product;
pub(super) use ticks::WIDTH;
pub(super) use tiers::Tiers;
pub(super) use weights::Filter;
