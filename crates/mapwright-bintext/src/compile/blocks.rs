//! Items between braces, what parts them, and how reading goes on after one that failed.

use super::fault::{Fault, Trust};
use super::parser::{Failed, Parser, Step};
use super::survey::Tokens;
use crate::codes::TEXT_SYNTAX;

impl Parser<'_> {
    /// Reads `{`, then each item with `item`, then `}`. An item that fails does not fail the block.
    #[inline(always)]
    pub(super) fn block(&mut self, help: &str, mut item: impl FnMut(&mut Self) -> Step) -> Step {
        if !self.eat(b'{') {
            self.late_brace(help)?;
        }
        let open = self.at - 1;
        self.line_ends();
        while !self.eat(b'}') {
            if self.is_halted || self.peek().is_none() {
                return Err(self.unclosed(open));
            }
            let read = item(self);
            self.after_item(read);
        }
        Ok(())
    }

    /// Goes on to the next item, or to the end of the block.
    #[inline(always)]
    pub(super) fn after_item(&mut self, read: Step) {
        if read.and_then(|()| self.separator()).is_err() {
            self.skip_item(false);
            self.line_ends();
        }
    }

    #[inline(always)]
    fn separator(&mut self) -> Step {
        let end = self.at;
        if self.line_ends() || matches!(self.peek(), None | Some(b'}')) {
            return Ok(());
        }
        if !self.eat(b',') {
            self.other_separator(end)?;
        }
        self.line_ends();
        Ok(())
    }

    #[cold]
    fn other_separator(&mut self, end: usize) -> Step {
        let fault = self.unexpected(
            "a comma or a new line",
            "put each item on a line of its own, or a comma between them",
        );
        let is_number = |byte: Option<u8>| byte.is_some_and(|byte| byte.is_ascii_digit() || byte == b'-');
        let fault = if self.eat(b';') {
            let at = fault.at.clone();
            match self.rest().trim_start_matches([' ', '\t', '\r']).bytes().next() {
                None | Some(b'\n' | b'#' | b'}') => fault.fix(Trust::Certain, "remove the `;`", [(at, "")]),
                _ => fault.meant(Trust::Certain, ","),
            }
        } else if is_number(self.text[..end].bytes().next_back()) && is_number(self.peek()) {
            fault.fix(Trust::Guess, "add a comma", [(end..end, ",")])
        } else {
            return Err(self.fail(fault));
        };
        self.tell(fault);
        Ok(())
    }

    /// Skips the rest of the line with the blocks that start on it, but not the brace that closes this block.
    #[cold]
    pub(super) fn skip_item(&mut self, to_comma: bool) {
        if self.is_halted {
            return;
        }
        let mut depth = 0_usize;
        let mut marks = Tokens::new(self.text, self.at);
        let end = marks.find(|(_, byte)| match byte {
            b'\n' | b'}' if depth == 0 => true,
            b',' if depth == 0 => to_comma,
            _ => {
                depth = depth + usize::from(*byte == b'{') - usize::from(*byte == b'}');
                false
            }
        });
        self.at = end.map_or(self.text.len(), |(at, _)| at.start);
    }

    /// Reads a `{` that stands on a later line, or else fails.
    #[cold]
    fn late_brace(&mut self, help: &str) -> Step {
        let fault = self.unexpected("`{`", help);
        let (start, line) = (self.at, self.rest_of_line());
        let closer = [("(", ')'), ("[", ']')].into_iter().find(|(opener, _)| line.starts_with(opener));
        if let Some(end) = closer.and_then(|(_, closer)| line.find(closer)).map(|end| start + end) {
            let fault =
                fault.fix(Trust::Certain, "use braces", [(start..start + 1, "{"), (end..end + 1, "}")]);
            return Err(self.fail(fault));
        }
        let Some(after) = self.rest().trim_ascii_start().strip_prefix('{') else {
            return Err(self.fail(fault));
        };
        self.at = self.text.len() - after.len();
        let fault =
            Fault { help: "a `{` stands at the end of the line before its items".to_owned(), ..fault };
        let gap = fault.at.start..self.at - 1;
        self.tell(fault.fix(Trust::Certain, "move the `{` up", [(gap, " ")]));
        Ok(())
    }

    #[cold]
    fn unclosed(&mut self, open: usize) -> Failed {
        let end = self.text.trim_end().len();
        let fault = Fault::new(
            &TEXT_SYNTAX,
            end..end,
            "the text ends inside a block",
            "a `}` is missing, or the file is cut short",
        );
        self.tell(fault.related(open..open + 1, "the block starts here"));
        self.is_halted = true;
        Failed
    }
}
