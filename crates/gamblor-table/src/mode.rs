//! The modes of a battery, which a dispatch chooses and the controller passes on.

/// What a battery's inverter is told to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mode {
    /// Store the house's surplus and cover its shortfall, as far as the battery can.
    Follow,
    /// Stay idle, or do less than following the house would.
    Hold,
    /// Charge beyond the surplus.
    Charge,
    /// Discharge beyond the shortfall.
    Discharge,
}

impl Mode {
    /// The mode's name in every output: `follow`, `hold`, `charge` or `discharge`.
    pub fn name(self) -> &'static str {
        match self {
            Mode::Follow => "follow",
            Mode::Hold => "hold",
            Mode::Charge => "charge",
            Mode::Discharge => "discharge",
        }
    }
}
