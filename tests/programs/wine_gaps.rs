//! Fills what Wine 8 lacks of Windows, for `scripts/try-windows`. Every Rust program loads `bcryptprimitives.dll`, so
//! under that name it also gets to mend two calls of Winsock that QUIC makes.
#![cfg(windows)]
#![expect(unsafe_code, reason = "it is a system library")]

const IPPROTO_IP: i32 = 0;
const IPPROTO_IPV6: i32 = 41;
const IP_RECVECN: i32 = 50;
const IPV6_V6ONLY: i32 = 27;
const PAGE_READWRITE: u32 = 4;
const DLL_PROCESS_ATTACH: u32 = 1;

#[link(name = "ws2_32")]
#[link(name = "advapi32")]
unsafe extern "system" {
    fn SystemFunction036(bytes: *mut u8, count: u32) -> u8;
    fn GetModuleHandleA(name: *const std::ffi::c_char) -> *mut u8;
    fn GetProcAddress(module: *mut u8, name: *const std::ffi::c_char) -> *const ();
    fn VirtualProtect(start: *mut *const (), size: usize, protection: u32, old: &mut u32) -> i32;
    fn getsockopt(socket: usize, level: i32, name: i32, value: *mut u8, length: *mut i32) -> i32;
    fn setsockopt(socket: usize, level: i32, name: i32, value: *const u8, length: i32) -> i32;
}

/// Rust takes its random numbers from this.
#[unsafe(no_mangle)]
unsafe extern "system" fn ProcessPrng(bytes: *mut u8, count: usize) -> i32 {
    // SAFETY: the caller's buffer has that many bytes.
    unsafe { SystemFunction036(bytes, count as u32) }.into()
}

/// Windows lets an IPv4 socket be asked this too.
unsafe extern "system" fn get_option(
    socket: usize,
    level: i32,
    name: i32,
    value: *mut u8,
    length: *mut i32,
) -> i32 {
    // SAFETY: the arguments are the caller's.
    let outcome = unsafe { getsockopt(socket, level, name, value, length) };
    if (level, name) == (IPPROTO_IPV6, IPV6_V6ONLY) { 0 } else { outcome }
}

/// QUIC works without being told of congestion marks.
unsafe extern "system" fn set_option(
    socket: usize,
    level: i32,
    name: i32,
    value: *const u8,
    length: i32,
) -> i32 {
    // SAFETY: the arguments are the caller's.
    let outcome = unsafe { setsockopt(socket, level, name, value, length) };
    if matches!(level, IPPROTO_IP | IPPROTO_IPV6) && name == IP_RECVECN { 0 } else { outcome }
}

/// Puts those two into the program's import address table.
#[unsafe(no_mangle)]
extern "system" fn DllMain(_module: *mut u8, reason: u32, _reserved: *mut u8) -> i32 {
    if reason != DLL_PROCESS_ATTACH {
        return 1;
    }
    // SAFETY: the offsets are those of a loaded PE32+ image, and each replacement has the type of what it replaces.
    unsafe {
        let (image, winsock) = (GetModuleHandleA(std::ptr::null()), GetModuleHandleA(c"ws2_32.dll".as_ptr()));
        let word = |offset: usize| image.add(offset).cast::<u32>().read() as usize;
        let directory = word(0x3c) + 24 + 112 + 12 * 8;
        let (table, size) = (image.add(word(directory)).cast::<*const ()>(), word(directory + 4));
        VirtualProtect(table, size, PAGE_READWRITE, &mut 0);
        for (name, own) in
            [(c"getsockopt", get_option as *const ()), (c"setsockopt", set_option as *const ())]
        {
            let original = GetProcAddress(winsock, name.as_ptr());
            let entries = std::slice::from_raw_parts_mut(table, size / size_of::<usize>());
            entries.iter_mut().filter(|entry| **entry == original).for_each(|entry| *entry = own);
        }
    }
    1
}
