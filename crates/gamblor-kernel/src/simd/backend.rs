//! Choosing an instruction set at run time.

use std::sync::OnceLock;

use fearless_simd::{Level, Simd};

/// Evaluates an expression with `$simd` bound to the token of `$level`, compiled for that instruction set.
///
/// It makes fewer copies of the code than `fearless_simd::dispatch!`, to shorten the build. One copy, the fallback,
/// serves all x86 processors without AVX2. 128-bit integers gain nothing from vectors, so they have only that copy.
macro_rules! with_vectors {
    ($value:ty, $level:expr, $simd:pat => $work:expr) => {
        'done: {
            let level: fearless_simd::Level = $level;
            #[cfg(target_arch = "x86_64")]
            {
                use fearless_simd::Simd;
                if const { size_of::<$value>() <= 8 } {
                    if let Some(token) = level.as_avx512() {
                        let $simd = token;
                        break 'done token.vectorize(#[inline(always)] || $work);
                    }
                    if let Some(token) = level.as_avx2() {
                        let $simd = token;
                        break 'done token.vectorize(#[inline(always)] || $work);
                    }
                }
                let $simd = level.as_sse2().expect("every x86-64 processor has SSE2");
                $work
            }
            #[cfg(not(target_arch = "x86_64"))]
            break 'done fearless_simd::dispatch!(level, $simd => $work);
        }
    };
}
pub(crate) use with_vectors;

/// Whether `S` is the fallback for old x86 processors. It gets the general form of each loop, and no specialised forms.
pub(crate) const fn is_fallback<S: Simd>() -> bool {
    cfg!(target_arch = "x86_64") && size_of::<S::f32s>() == 16
}

/// An instruction set that this processor has.
#[derive(Clone, Copy, Debug)]
pub struct Backend {
    name: &'static str,
    pub(crate) level: Level,
}

impl Backend {
    /// Every one that this processor can run, fastest first.
    pub fn all() -> Vec<Self> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let levels = [
            ("avx512", best.as_avx512().map(Level::Avx512)),
            ("avx2", best.as_avx2().map(Level::Avx2)),
            ("sse2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [(if cfg!(target_arch = "aarch64") { "neon" } else { "portable" }, Some(best))];
        levels.into_iter().filter_map(|(name, level)| Some(Self { name, level: level? })).collect()
    }

    /// The one that the environment variable `GAMBLOR_VECTORS` names, if this processor has it, or else the fastest.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Backend> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let all = Self::all();
            let wanted = std::env::var("GAMBLOR_VECTORS").unwrap_or_default();
            *all.iter().find(|backend| backend.name.eq_ignore_ascii_case(&wanted)).unwrap_or(&all[0])
        })
    }

    /// Calls an `#[inline(always)]` closure, compiled for this instruction set.
    #[inline]
    pub fn run<R>(self, work: impl FnOnce() -> R) -> R {
        with_vectors!(u8, self.level, _ => work())
    }
}
