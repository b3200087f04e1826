//! The system's clipboard. On X11 and Wayland the text lives only as long as some process serves
//! it, so we hand it to the desktop's own tool, which stays behind to do that.

use anyhow::Result;

/// Puts text on the clipboard, where it outlives this process.
pub fn copy(text: &str) -> Result<()> {
    system::copy(text)
}

/// Copies a submission, and adds that to its summary: `PLACE: …`. Without a clipboard it warns,
/// and names the place.
pub fn copy_submission(text: &str, summary: String) -> String {
    match copy(text) {
        Ok(()) => summary + "; copied to the clipboard",
        Err(error) => {
            let place = summary.rsplit_once(": ").map_or("", |(place, _)| place);
            crate::console::warn(format_args!("{error}; paste from {place}"));
            summary
        }
    }
}

/// The text on the clipboard.
pub fn paste() -> Result<String> {
    system::paste()
}

#[cfg(windows)]
mod system {
    use anyhow::{Result, anyhow};

    pub fn copy(text: &str) -> Result<()> {
        clipboard_win::set_clipboard_string(text).map_err(|error| anyhow!("no clipboard: {error}"))
    }

    pub fn paste() -> Result<String> {
        clipboard_win::get_clipboard_string()
            .map_err(|error| anyhow!("no text on the clipboard: {error}"))
    }
}

#[cfg(not(windows))]
mod system {
    use anyhow::{Context, Result, ensure};
    use std::io::Write;
    use std::os::unix::process::CommandExt;
    use std::process::{Command, Stdio};

    /// The variable that shows a tool's desktop to be there, and its commands to copy and to paste.
    const TOOLS: [(Option<&str>, &[&str], &[&str]); 5] = [
        (
            Some("WAYLAND_DISPLAY"),
            &["wl-copy", "--type", "text/plain;charset=utf-8"],
            &["wl-paste", "--no-newline"],
        ),
        (
            Some("DISPLAY"),
            &["xclip", "-selection", "clipboard"],
            &["xclip", "-selection", "clipboard", "-out"],
        ),
        (
            Some("DISPLAY"),
            &["xsel", "--clipboard", "--input"],
            &["xsel", "--clipboard", "--output"],
        ),
        (None, &["pbcopy"], &["pbpaste"]),
        (
            None,
            &["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", WSL_COPY],
            &["powershell.exe", "-NoProfile", "-NonInteractive", "-Command", WSL_PASTE],
        ),
    ];

    // Both use the raw streams, as the console's code page would garble UTF-8.
    const WSL_COPY: &str = "$text = [IO.StreamReader]::new([Console]::OpenStandardInput(), \
        [Text.Encoding]::UTF8).ReadToEnd(); Set-Clipboard -Value $text";
    const WSL_PASTE: &str = "$bytes = [Text.Encoding]::UTF8.GetBytes([string](Get-Clipboard -Raw)); \
        [Console]::OpenStandardOutput().Write($bytes, 0, $bytes.Length)";

    fn with_first_tool<T>(to_copy: bool, run: impl Fn(&mut Command) -> Result<T>) -> Result<T> {
        let present = TOOLS
            .iter()
            .filter(|(variable, ..)| variable.is_none_or(|name| std::env::var_os(name).is_some()));
        let mut results = present.map(|&(_, copy, paste)| {
            let words = if to_copy { copy } else { paste };
            // pbcopy reads its input in the locale's encoding.
            run(Command::new(words[0])
                .args(&words[1..])
                .env("LC_CTYPE", "UTF-8")
                .stderr(Stdio::null()))
        });
        results.find_map(Result::ok).context(
            "no clipboard tool was found (wl-copy, xclip, xsel, pbcopy, or powershell.exe on WSL)",
        )
    }

    pub fn copy(text: &str) -> Result<()> {
        with_first_tool(true, |command| {
            // It must hold none of our pipes open, nor die of a later Ctrl-C.
            let mut child =
                command.stdin(Stdio::piped()).stdout(Stdio::null()).process_group(0).spawn()?;
            let written = child.stdin.take().context("no pipe")?.write_all(text.as_bytes());
            ensure!(child.wait()?.success());
            Ok(written?)
        })
    }

    pub fn paste() -> Result<String> {
        with_first_tool(false, |command| {
            let output = command.output()?;
            ensure!(output.status.success());
            Ok(String::from_utf8(output.stdout)?)
        })
    }
}
