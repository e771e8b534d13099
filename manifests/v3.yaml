# The full data set: WebNovelBench, NovelUpdates and Goodreads, from their publishers.
#
# It ships unpinned, because a checksum can only come from a download. Read each source's terms, then:
#   novel-feedback pin manifests/v3.yaml --save downloads
#   novel-feedback build manifests/v3.yaml --mirror downloads
# That downloads about 5.5 GB once. `pin` also replaces `main` in each Hugging Face URL with a commit.
#
# No URL here has been requested by this project. "Confirmed" means that the path appears in the
# publisher's repository or in other people's download scripts; "unconfirmed" says what is in doubt.
dataset: v3
seed: 1
simulation:
  trajectories: 10000
  max_turns: 30
  regime: panel
evaluation: { readers: 3000 }

sources:
  # Ten-chapter excerpts of Chinese web novels. The licence is the data set's; the novels are commercial
  # works, so no text is released.
  - id: webnovelbench
    kind: webnovelbench
    access: open
    license:
      spdx: CC-BY-NC-SA-4.0
      class: hf_public_or_metadata_review_required
      publish: derived
      url: https://huggingface.co/datasets/Oedon42/webnovelbench
      attribution: WebNovelBench, by Leon Lin, Jun Zheng and Haidong Wang (arXiv:2505.14818)
    files:
      # Confirmed. 100 novels.
      - url: https://huggingface.co/datasets/Oedon42/webnovelbench/resolve/main/novel_data/novel_data_subset_d_100.json
      # Unconfirmed: the folder of these two, and whether subset_d.json has chapters or only scores.
      # Look them up in the data set's file list before you enable them.
      # - url: https://huggingface.co/datasets/Oedon42/webnovelbench/resolve/main/subset_d.json
      # - url: https://huggingface.co/datasets/Oedon42/webnovelbench/resolve/main/平凡的世界.json
  # Definitions of tags and genres. Unconfirmed: the licences, and that each file lies at the top of its
  # repository. The names are those of a third party's copy.
  - id: novelupdates-vocabulary
    kind: novelupdates
    access: open
    license:
      spdx: NOASSERTION
      class: hf_public_or_metadata_review_required
      publish: derived
      url: https://huggingface.co/datasets/Feydar/novelupdates_tags
      attribution: NovelUpdates tags and genres, collected by Feydar
    files:
      - url: https://huggingface.co/datasets/Feydar/novelupdates_tags/resolve/main/novelupdates_tags.jsonl
      # Unconfirmed: this file's name is a guess, from that of the tags.
      - url: https://huggingface.co/datasets/Feydar/novelupdates_genre/resolve/main/novelupdates_genre.jsonl

  # Novels with their tags, genres and ratings. The repository states no licence.
  - id: novelupdates-novels
    kind: novelupdates
    access: open
    license:
      spdx: NOASSERTION
      class: no_license_stated_review_required
      publish: derived
      url: https://github.com/shaido987/novel-dataset
      attribution: NovelUpdates novel list, collected by shaido987
    files:
      # Confirmed. 6,538 novels.
      - url: https://raw.githubusercontent.com/shaido987/novel-dataset/d299d624bb7c3aec2ad24a0682f120dbde37c452/novels_0.1.1.csv

  # Unconfirmed: the licence, the file's folder, and its columns beyond user_id, book_id and rating. It is
  # probably drawn from the UCSD reviews, so it is treated as those are.
  - id: goodreads-rating
    kind: goodreads
    access: open
    license:
      spdx: NOASSERTION
      class: hf_public_or_metadata_review_required
      publish: derived
      url: https://huggingface.co/datasets/qmaruf/goodreads-rating
      attribution: Goodreads ratings, uploaded by qmaruf
    files:
      # 1.13 GB.
      - url: https://huggingface.co/datasets/qmaruf/goodreads-rating/resolve/main/goodreads_train.csv

  # For academic use only, and not for redistribution: only aggregates are released. Remove this source if
  # your use is not academic.
  - id: goodreads-ucsd
    kind: goodreads
    access: open
    license:
      spdx: LicenseRef-UCSD-Goodreads-Academic-Only
      class: academic_use_only
      publish: derived
      attribution: The UCSD Goodreads data sets, by Mengting Wan and Julian McAuley
    files:
      # Confirmed. 228,648,342 interactions, 4.3 GB.
      - url: https://mcauleylab.ucsd.edu/public_datasets/gdrive/goodreads/goodreads_interactions.csv
      # Confirmed, and optional: review text, for what readers raise.
      # - url: https://mcauleylab.ucsd.edu/public_datasets/gdrive/goodreads/goodreads_reviews_spoiler_raw.json.gz
  # The rest are recorded in the release and never requested.
  - id: qidian-webnovel
    access: restricted
    reason: The comments and reader profiles of the Qidian-Webnovel Corpus 110 need a data transfer agreement.
    how_to_obtain: Ask the University of Groningen, doi:10.34894/GQXX3K. Then list your copy as kind qidian, with access granted.

  - id: royal-road
    access: permission_needed
    reason: The site's terms forbid scraping.
    how_to_obtain: Get the consent of each author and of the site.

  - id: scribble-hub
    access: permission_needed
    reason: The site's terms forbid scraping.
    how_to_obtain: Get the consent of each author and of the site.

  - id: ao3
    access: not_included
    reason: The text is sensitive, and the official 2021 metadata dump has tags and word counts but no kudos, hits or bookmarks.
    how_to_obtain: The dump is announced at https://archiveofourown.org/admin_posts/18804. List its two files as kind ao3.

  - id: standard-ebooks
    access: not_included
    reason: No books have been chosen and pinned.
    how_to_obtain: Download their EPUBs, and list the folder in a novel_text source.
    license: { spdx: CC0-1.0, class: public_domain, publish: none }
