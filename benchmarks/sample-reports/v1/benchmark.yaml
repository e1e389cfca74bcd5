format: 1
title: Sample reports
description: >-
  Answer a question from fictional reports in English and Chinese, and point at the paragraphs, tables and figures
  that prove the answer. This is a model-written, model-labelled sample, and its entries are small baseline programs.
task: attribution
slices: [geometry, language, domain, documents, [language, domain]]
cluster: source
documents: documents
judges:
  - {kind: lexical}
contamination:
  answer: 0.8
