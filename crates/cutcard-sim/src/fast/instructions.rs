//! The instruction sets that the kernel is built for.

use std::fmt;

use fearless_simd::Level;

/// An instruction set that this machine can run. Every one gives the same results.
#[derive(Debug, Clone, Copy)]
pub struct Kernel {
    name: &'static str,
    pub(super) level: Level,
}

impl Kernel {
    /// The kernel for what every processor of this kind has: SSE2 on x86-64, NEON on 64-bit Arm,
    /// WebAssembly's SIMD where it is built in, and plain arithmetic elsewhere.
    pub fn portable() -> Kernel {
        let name = if cfg!(target_feature = "simd128") { "WebAssembly SIMD" } else { "portable" };
        Kernel { name, level: Level::baseline() }
    }

    /// The kernels that this machine can run, the fastest first.
    pub fn available() -> Vec<Kernel> {
        let extensions = extensions()
            .into_iter()
            .filter_map(|(name, level)| Some(Kernel { name, level: level? }));
        extensions.chain([Kernel::portable()]).collect()
    }
}

#[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
fn extensions() -> [(&'static str, Option<Level>); 3] {
    let best = Level::new();
    [
        ("AVX-512", best.as_avx512().map(Level::Avx512)),
        ("AVX2", best.as_avx2().map(Level::Avx2)),
        ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
    ]
}

#[cfg(not(any(target_arch = "x86", target_arch = "x86_64")))]
fn extensions() -> [(&'static str, Option<Level>); 0] {
    []
}

impl fmt::Display for Kernel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
