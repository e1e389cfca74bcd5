format: 1
title: Test
task: attribution
documents: documents
judges:
- kind: lexical
status: closed
opened: 2027-01-01
closed: 2027-01-01
