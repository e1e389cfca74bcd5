# Written by `proofboard seal`. It holds nothing secret, and belongs in git.
format: 1
recipient: age1mfx3hu3hame6h4hey547npmrj9j2sevkem9krmqrhqpzc0zc45dsgdwmdw
options: {}
