//! Currencies, by their codes, signs and names.

use std::fmt;

/// The codes of ISO 4217 for currencies in use, and the Croatian and Bulgarian ones that older files have.
const CODES: &str = "\
    AED AFN ALL AMD ANG AOA ARS AUD AWG AZN BAM BBD BDT BGN BHD BIF BMD BND BOB BRL BSD BTN BWP BYN BZD CAD CDF CHF \
    CLP CNY COP CRC CUP CVE CZK DJF DKK DOP DZD EGP ERN ETB EUR FJD FKP GBP GEL GHS GIP GMD GNF GTQ GYD HKD HNL HRK \
    HTG HUF IDR ILS INR IQD IRR ISK JMD JOD JPY KES KGS KHR KMF KPW KRW KWD KYD KZT LAK LBP LKR LRD LSL LYD MAD MDL \
    MGA MKD MMK MNT MOP MRU MUR MVR MWK MXN MYR MZN NAD NGN NIO NOK NPR NZD OMR PAB PEN PGK PHP PKR PLN PYG QAR RON \
    RSD RUB RWF SAR SBD SCR SDG SEK SGD SHP SLE SOS SRD SSP STN SYP SZL THB TJS TMT TND TOP TRY TTD TWD TZS UAH UGX \
    USD UYU UZS VES VND VUV WST XAF XCD XOF XPF YER ZAR ZMW ZWG";

/// Codes that are also English words, and so count only in capitals.
const ALSO_WORDS: &str = "ALL BOB COP CUP GEL MAD MOP PEN RUB SOS TOP TRY";

const DOLLARS: &str = "USD AUD CAD NZD SGD HKD TWD MXN ARS CLP COP";

/// Signs and names in lower case, and the codes that each may stand for.
const WHOLE_UNITS: &[(&str, &str)] = &[
    ("€ euro euros", "EUR"),
    ("$ dollar dollars", DOLLARS),
    ("us$", "USD"),
    ("a$ au$", "AUD"),
    ("c$ ca$", "CAD"),
    ("nz$", "NZD"),
    ("r$", "BRL"),
    ("£", "GBP"),
    ("kr kr. kronor kroner", "SEK NOK DKK ISK"),
    ("fr fr.", "CHF"),
    ("zł zl", "PLN"),
    ("kč", "CZK"),
    ("ft", "HUF"),
    ("lei", "RON MDL"),
    ("¥ 円 元 yen yuan", "JPY CNY"),
    ("₹ rs rs.", "INR PKR LKR NPR"),
    ("₩", "KRW"),
    ("₺ tl", "TRY"),
    ("₽", "RUB"),
    ("₴", "UAH"),
    ("₪", "ILS"),
    ("₱", "PHP"),
];

/// The same for hundredths.
const HUNDREDTHS: &[(&str, &str)] = &[
    ("ct ct. cts c ¢ cent cents", "EUR USD AUD CAD NZD SGD HKD ZAR CHF"),
    ("€ct ct€ c€ €c €cent eurct eurocent eurocents snt senti", "EUR"),
    ("p pence gbx", "GBP"),
    ("öre øre ore", "SEK NOK DKK"),
    ("rp rp. rappen", "CHF"),
    ("gr grosz groszy", "PLN"),
];

/// A currency or its hundredth, as it was spelt. Two are equal if they may be the same money, as `€` and `EUR` are.
#[derive(Clone, Debug)]
pub struct Currency {
    spelling: String,
    /// The codes that the spelling may stand for, parted by spaces.
    codes: &'static str,
    is_hundredth: bool,
}

impl Currency {
    /// The currency that a word names, if any.
    pub fn named(word: &str) -> Option<Self> {
        let spelt = |codes, is_hundredth| Self { spelling: word.to_owned(), codes, is_hundredth };
        // Exchanges write pence so.
        if word == "GBp" {
            return Some(spelt("GBP", true));
        }
        let lower_case = word.to_lowercase();
        let look_up = |list: &[(&str, &'static str)]| {
            list.iter().find(|(names, _)| names.split(' ').any(|name| name == lower_case)).map(|&(_, codes)| codes)
        };
        let is_code = |code: &&str| *code == word || (code.eq_ignore_ascii_case(word) && !ALSO_WORDS.contains(code));
        match look_up(HUNDREDTHS) {
            Some(codes) => Some(spelt(codes, true)),
            None => look_up(WHOLE_UNITS).or_else(|| CODES.split(' ').find(is_code)).map(|codes| spelt(codes, false)),
        }
    }

    /// Whether it is cents, pence, öre or the like.
    pub fn is_hundredth(&self) -> bool {
        self.is_hundredth
    }

    /// Whether the two may be one currency, each either whole or in hundredths.
    pub fn converts_to(&self, other: &Self) -> bool {
        self.codes.split(' ').any(|code| other.codes.contains(code))
    }

    /// The code of the likeliest currency that it is, or is a hundredth of.
    pub fn code(&self) -> &'static str {
        &self.codes[..3]
    }
}

impl PartialEq for Currency {
    fn eq(&self, other: &Self) -> bool {
        self.is_hundredth == other.is_hundredth && self.converts_to(other)
    }
}

impl fmt::Display for Currency {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.spelling)
    }
}
