//! What `add` has written, and what is left for the user to do.

use olymp_base::text::{printable, shell_word};

use crate::workflow::add::{Added, Reading, Role};

pub fn render(Added { role, file, reading, needs_flag }: &Added) -> String {
    let name = file.to_string_lossy();
    let mut text =
        format!("Wrote {name}. Write your part in the function `{}`, at its top.\n", role.function());
    match reading {
        Reading::Spec => text += "It reads the input as input.spec says.\n",
        Reading::Draft(draft) => {
            text += "There is no input.spec, so it reads the input by this draft. Check the names and their order:\n";
            for line in draft.lines() {
                text += &format!("  {line}\n");
            }
        }
        Reading::ByHand(why) => {
            text += &format!("You have to read the input yourself, from `test`: {why}.\n")
        }
    }
    if *needs_flag {
        let flag = match role {
            Role::Check => "--checker",
            Role::Brute => "--reference",
            Role::Interact => "--interactor",
        };
        text += &format!("It is not part of the problem, so name it with {flag} {}\n", shell_word(&name));
    }
    printable(&text)
}
