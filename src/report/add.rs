//! What `add` has written, and what is left for the user to do.

use olymp_base::text::{printable, shell_word};

use crate::workflow::add::{Added, InputReading, Role};

pub fn render(Added { role, file, reading, needs_flag }: &Added) -> String {
    let name = file.to_string_lossy();
    let mut text = format!(
        "Wrote {name}. Put your code in the function `{}`, at the top of the file.\n",
        role.function()
    );
    match reading {
        InputReading::Spec => text += "The file already reads the input, as input.spec describes it.\n",
        InputReading::Draft(draft) => {
            text += "There is no input.spec, so the file reads the input by this draft. Check the names and their order:\n";
            for line in draft.lines() {
                text += &format!("  {line}\n");
            }
        }
        InputReading::ByHand(why) => {
            text += &format!("You have to read the input yourself, from `test`: {why}.\n")
        }
    }
    if *needs_flag {
        let flag = match role {
            Role::Check => "--checker",
            Role::Brute => "--reference",
            Role::Interact => "--interactor",
        };
        text +=
            &format!("The file is not part of the problem. To use it, pass {flag} {}\n", shell_word(&name));
    }
    printable(&text)
}
