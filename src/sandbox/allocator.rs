//! Tunes the C library's allocator for a process that lives long.

/// Makes large blocks go back to the system when they are freed. Otherwise each thread that has ever checked a
/// password keeps the 19 MiB that it took.
pub fn return_large_blocks() {
    #[cfg(target_env = "gnu")]
    // SAFETY: `mallopt` takes no pointers, and locks the allocator itself.
    unsafe {
        libc::mallopt(libc::M_MMAP_THRESHOLD, 4 << 20);
    }
}
