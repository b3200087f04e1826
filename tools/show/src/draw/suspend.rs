//! Lets an animation leave the screen before Ctrl-Z takes effect.

#[cfg(unix)]
pub use unix::Suspension;

/// Windows has no such key.
#[cfg(not(unix))]
pub struct Suspension;

#[cfg(not(unix))]
impl Suspension {
    pub fn postpone() -> Self {
        Self
    }

    pub fn is_asked_for(&self) -> bool {
        false
    }

    pub fn carry_out(&self) {}
}

#[cfg(unix)]
mod unix {
    use libc::{SIGTSTP, c_int, sighandler_t};
    use std::sync::atomic::{AtomicBool, Ordering};

    static IS_ASKED_FOR: AtomicBool = AtomicBool::new(false);

    extern "C" fn remember(_: c_int) {
        IS_ASKED_FOR.store(true, Ordering::SeqCst);
    }

    fn handle_with(handler: sighandler_t) -> sighandler_t {
        // SAFETY: the handler is ours, which only stores to an atomic, or the one from before.
        unsafe { libc::signal(SIGTSTP, handler) }
    }

    /// It holds the earlier handler.
    pub struct Suspension(sighandler_t);

    impl Suspension {
        pub fn postpone() -> Self {
            Self(handle_with(remember as extern "C" fn(c_int) as sighandler_t))
        }

        pub fn is_asked_for(&self) -> bool {
            IS_ASKED_FOR.load(Ordering::SeqCst)
        }

        /// It returns after `fg`.
        pub fn carry_out(&self) {
            IS_ASKED_FOR.store(false, Ordering::SeqCst);
            let ours = handle_with(self.0);
            // SAFETY: neither takes a pointer. After `bg`, draining stops us again until `fg`.
            unsafe {
                libc::raise(SIGTSTP);
                libc::tcdrain(libc::STDOUT_FILENO);
            }
            handle_with(ours);
        }
    }

    impl Drop for Suspension {
        fn drop(&mut self) {
            handle_with(self.0);
        }
    }
}
