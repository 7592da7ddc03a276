/** Reads a payout's file as spreadsheets and BI tools save it, and refuses what it could misread. */
@NullMarked
package io.grantline.intake.payout.file;

import org.jspecify.annotations.NullMarked;
